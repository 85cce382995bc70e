#include "formats/kinds/table.h"

#include "core/among.h"

namespace cutlist {
namespace {

constexpr Kind kinds[] = {
#define KIND(group, name, category, ...) {group, name, Kind::Category::category, __VA_ARGS__},
#include "formats/kinds/table.inc"
#undef KIND
};

// clang-format off
constexpr std::string_view irrelevantGroups[] = {
    "", "apps", "policy", "autoscaling", "extensions", "karpenter.sh", "kustomize.config.k8s.io", "cert-manager.io",
    "acme.cert-manager.io", "external-secrets.io", "bitnami.com", "networking.istio.io", "security.istio.io",
    "elbv2.k8s.aws", "vpcresources.k8s.aws", "crd.k8s.amazonaws.com", "networking.k8s.aws", "cilium.io", "traefik.io",
    "kyverno.io", "secrets-store.csi.x-k8s.io", "kueue.x-k8s.io", "scheduling.volcano.sh", "metrics.k8s.io",
    "admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "certificates.k8s.io",
    "coordination.k8s.io", "discovery.k8s.io", "events.k8s.io", "flowcontrol.apiserver.k8s.io", "networking.k8s.io",
    "gateway.networking.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io", "snapshot.storage.k8s.io"};
/// Groups that also have kinds which matter are passed over only for these.
constexpr std::string_view irrelevantKinds[] = {
    "Service", "ConfigMap", "Secret", "ServiceAccount", "Endpoints", "Event", "ResourceQuota", "PodTemplate",
    "ComponentStatus", "Binding", "ControllerRevision", "PodSecurityPolicy", "Ingress", "NetworkPolicy", "NodeClaim",
    "Machine", "Config"};
constexpr std::string_view irrelevantAnywhere[] = {
    "ServiceMonitor", "PodMonitor", "PrometheusRule", "Probe", "AlertmanagerConfig", "TriggerAuthentication",
    "ClusterTriggerAuthentication", "AnalysisTemplate", "AppProject", "Kustomization"};
// clang-format on

bool isDstackRun(const Value& object) {
    const std::string& type = object["type"].text();
    return !object.find("kind") && (type == "task" || type == "service" || type == "dev-environment");
}

} // namespace

std::span<const Kind> allKinds() {
    return kinds;
}

const Kind* findKind(std::string_view apiVersion, std::string_view name) {
    const std::string_view group = apiGroupOf(apiVersion) == "extensions" ? "apps" : apiGroupOf(apiVersion);
    for (const Kind& kind : kinds)
        if (kind.name == name && (kind.group == group || (apiVersion.empty() && name != "Service")))
            return &kind;
    return nullptr;
}

std::vector<std::string> kindNames() {
    std::vector<std::string> names;
    for (const Kind& kind : kinds)
        names.emplace_back(kind.name);
    return names;
}

bool isIrrelevantKind(std::string_view apiVersion, std::string_view name) {
    const std::string_view group = apiGroupOf(apiVersion);
    const bool mixed = group == "extensions" || std::ranges::find(kinds, group, &Kind::group) != std::end(kinds);
    if (group == "storage.k8s.io")
        return name.starts_with("CSI") || name.starts_with("Volume");
    return isAmong(name, irrelevantAnywhere) ||
           (isAmong(group, irrelevantGroups) && (!mixed || isAmong(name, irrelevantKinds)));
}

ObjectId idOf(std::string_view apiVersion, std::string kind, std::string ns, std::string name) {
    const Kind* known = findKind(apiVersion, kind);
    const bool implied = known && known == findKind({}, kind);
    if (known && known->category == Kind::Category::Cluster)
        ns.clear();
    else if (ns.empty())
        ns = "default";
    return {std::move(kind), std::move(ns), std::move(name), std::string(implied ? "" : apiGroupOf(apiVersion))};
}

ObjectId identify(const Value& object, std::string_view path) {
    if (isDstackRun(object)) {
        const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
        std::string name = object["name"].text();
        if (name.empty())
            name = file.substr(0, file.find('.'));
        return {"DstackRun", "default", name.empty() ? object["type"].text() : name};
    }
    const Value& metadata = object["metadata"];
    const std::string& name = metadata["name"].text();
    return idOf(object["apiVersion"].text(), object["kind"].text(), metadata["namespace"].text(),
                name.empty() ? metadata["generateName"].text() : name);
}

} // namespace cutlist
