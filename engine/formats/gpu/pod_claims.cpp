#include "formats/gpu/pod_claims.h"

#include <algorithm>

namespace cutlist {
namespace {

void removeClaimNamed(Value& parent, const char* key, const std::string& name) {
    std::vector<Value> left = parent[key].items();
    std::erase_if(left, [&](const Value& entry) { return entry["name"].text() == name; });
    if (left.empty())
        parent.remove({key});
    else
        parent.set(key, Value::list(std::move(left)));
}

} // namespace

ObjectId firstClaimOf(const Value& podSpec) {
    const Value& entry = podSpec.at({"resourceClaims", 0});
    if (const std::string& name = entry["resourceClaimTemplateName"].text(); !name.empty())
        return {"ResourceClaimTemplate", "", name};
    const std::string& name = entry["resourceClaimName"].text();
    return {name.empty() ? "" : "ResourceClaim", "", name};
}

void setFirstClaim(Value& podSpec, const ObjectId& claim) {
    const bool isNew = podSpec["resourceClaims"].items().empty();
    const std::string name = isNew ? "gpu" : podSpec.at({"resourceClaims", 0, "name"}).text();
    if (claim.kind.empty()) {
        removeClaimNamed(podSpec, "resourceClaims", name);
        for (const char* list : {"initContainers", "containers"})
            for (int index = 0; index < std::ssize(podSpec[list].items()); ++index)
                if (!podSpec.at({list, index, "resources", "claims"}).isNull())
                    removeClaimNamed(podSpec.ensure({list, index, "resources"}), "claims", name);
        return;
    }
    const Value entry =
        Value::map({{"name", name},
                    {claim.kind == "ResourceClaim" ? "resourceClaimName" : "resourceClaimTemplateName", claim.name}});
    if (!isNew) {
        podSpec.ensure({"resourceClaims", 0}) = entry;
        return;
    }
    podSpec.set("resourceClaims", Value::list({entry}));
    if (!podSpec["containers"].items().empty())
        podSpec.ensure({"containers", 0, "resources", "claims"}) = Value::list({Value::map({{"name", name}})});
}

} // namespace cutlist
