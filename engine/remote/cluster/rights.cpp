#include "remote/cluster/rights.h"

#include "formats/export/objects.h"
#include "remote/cluster/client.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

bool isAllowed(ClusterClient& client, const char* verb, const ApiKind& kind, const Control& control) {
    const Value attributes =
        Value::map({{"verb", verb}, {"group", std::string(kind.group)}, {"resource", std::string(kind.plural)}});
    const Value review = Value::map({{"apiVersion", "authorization.k8s.io/v1"},
                                     {"kind", "SelfSubjectAccessReview"},
                                     {"spec", Value::map({{"resourceAttributes", attributes}})}});
    return client.post("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", review, control)["status"]["allowed"]
        .isTrue();
}

std::string userName(ClusterClient& client, const Control& control) {
    try {
        const Value review = Value::map({{"apiVersion", "authentication.k8s.io/v1"}, {"kind", "SelfSubjectReview"}});
        return client.post("/apis/authentication.k8s.io/v1/selfsubjectreviews", review, control)
            .at({"status", "userInfo", "username"})
            .text();
    } catch (const ApiError&) {
        return {}; // Kubernetes has had this API since 1.28.
    }
}

} // namespace

ConnectionTest testConnection(ClusterClient& client, const Control& control) {
    const std::vector<ApiResource>& resources = client.resources(control);
    ConnectionTest test{userName(client, control), client.get("/version", control)["gitVersion"].text()};
    std::int64_t done = 0;
    for (const ApiResource& resource : resources) {
        control.report("Checking rights", done++, std::ssize(resources));
        const ApiKind& kind = *resource.kind;
        if (test.karpenterApi.empty() && kind.group == "karpenter.sh")
            test.karpenterApi = resource.apiVersion();
        if (isAllowed(client, "list", kind, control))
            test.mayReadAnything = true;
        else
            test.missingToRead.push_back(fmt::format("list {}", kind.plural));
        if (isKarpenterObject(resource.apiVersion(), kind.kind))
            for (const char* verb : {"get", "patch", "create"})
                if (!isAllowed(client, verb, kind, control))
                    test.missingToApply.push_back(fmt::format("{} {}", verb, kind.plural));
    }
    return test;
}

} // namespace cutlist
