#include "remote/cluster/resources.h"

#include "formats/export/objects.h"
#include "formats/kinds/table.h"
#include "remote/url.h"

#include <fmt/core.h>

namespace cutlist {

std::span<const ApiKind> plannedKinds() {
    // Keep resources/rbac/reader.yaml in step; a test compares the two.
    static const std::vector<ApiKind> kinds = [] {
        std::vector<ApiKind> served;
        for (const Kind& kind : allKinds())
            if (!kind.plural.empty())
                served.push_back({kind.name,
                                  kind.group,
                                  kind.plural,
                                  {kind.versions.begin(), std::ranges::find(kind.versions, "")},
                                  kind.usedThrough});
        return served;
    }();
    return kinds;
}

std::string ApiResource::apiVersion() const {
    return kind->group.empty() ? version : fmt::format("{}/{}", kind->group, version);
}

std::string ApiResource::path() const {
    return fmt::format("/{}/{}/{}", kind->group.empty() ? "api" : "apis", apiVersion(), kind->plural);
}

std::string ApiResource::path(const ObjectId& object) const {
    std::string list = path();
    if (!object.ns.empty())
        list.insert(list.rfind('/'), "/namespaces/" + percentEncode(object.ns));
    return list + "/" + percentEncode(object.name);
}

std::optional<ApiResource> findResource(std::string_view apiVersion, std::string_view kind) {
    for (const ApiKind& known : plannedKinds())
        if (known.kind == kind && known.group == apiGroupOf(apiVersion))
            for (const std::string_view version : known.versions)
                if (ApiResource resource{&known, std::string(version)}; resource.apiVersion() == apiVersion)
                    return resource;
    return {};
}

} // namespace cutlist
