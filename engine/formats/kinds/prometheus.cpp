#include "core/text.h"
#include "formats/editing/to_value.h"
#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_roles.h"

namespace cutlist {
namespace {

constexpr const char* shardLabel = "operator.prometheus.io/shard";

/// The operator's MakeK8sTopologySpreadConstraint.
void selectOwnPods(Value& pod, const Labels& labels) {
    if (!pod["spec"]["topologySpreadConstraints"].isList())
        return;
    for (Value& spread : pod.ensure({"spec", "topologySpreadConstraints"}).items()) {
        const std::string scope = spread["additionalLabelSelectors"].text();
        if (!spread.remove({"additionalLabelSelectors"}))
            continue;
        layOver(spread, {"labelSelector", "matchLabels"}, toValue(labels));
        if (scope == "OnResource")
            spread.remove({"labelSelector", "matchLabels", shardLabel});
    }
}

Value monitoringPodOf(const Field& spec, const std::string& container) {
    const bool scrapes = container == "prometheus";
    Value pod = Value::map({{"metadata", metadataIn(spec["podMetadata"])}});
    addContainer(pod, containerAsking(container, {}, scrapes ? "" : "200Mi"));
    addContainerWith(pod, container, spec["resources"]);
    addContainer(pod, containerAsking("config-reloader", "10m", "50Mi"));
    if (scrapes && spec["thanos"])
        addContainerWith(pod, "thanos-sidecar", spec["thanos"]["resources"]);
    layOver(pod, {"spec"}, podSpecIn(spec));
    const Field storage = spec["storage"];
    if (const Field claim = (storage["ephemeral"] ? storage["ephemeral"] : storage)["volumeClaimTemplate"];
        claim && !storage["emptyDir"])
        addOwnVolume(pod, "db", claim["spec"]["storageClassName"].value());
    return pod;
}

} // namespace

// The Prometheus operator's Prometheus, PrometheusAgent, Alertmanager and ThanosRuler.
void readMonitoringServer(const Object& object, Reading& reading) {
    constexpr std::int64_t mostShards = 1000;
    const ObjectId& id = object.origin.id;
    const Field spec = object["spec"];
    spec.suspectKeys({"replicas", "shards", "storage", "containers"});
    if (spec["mode"].text() == "DaemonSet")
        return noteUnworkable(object, reading, "a PrometheusAgent in DaemonSet mode is not planned",
                              "add the DaemonSet that it makes, and accept it with --allow-unread");
    const bool scrapes = id.kind.starts_with("Prometheus");
    const std::string name = id.kind == "ThanosRuler"       ? "thanos-ruler"
                             : id.kind == "PrometheusAgent" ? "prometheus-agent"
                                                            : lowerCase(id.kind);
    Labels labels{{"app.kubernetes.io/name", name},
                  {"app.kubernetes.io/instance", id.name},
                  {"app.kubernetes.io/managed-by", "prometheus-operator"},
                  {name, id.name}};
    const std::int64_t shards = std::max<std::int64_t>(spec["shards"].integer({0, mostShards}).value_or(1), 1);
    std::vector<PodRole> roles;
    for (std::int64_t shard = 0; shard < shards; ++shard) {
        if (scrapes) {
            labels["operator.prometheus.io/name"] = id.name;
            labels[shardLabel] = std::to_string(shard);
        }
        Value pod = monitoringPodOf(spec, scrapes ? "prometheus" : name);
        selectOwnPods(pod, labels);
        PodRole& role = roles.emplace_back(madeRole(object, "shard " + std::to_string(shard), spec, pod, labels,
                                                    spec["replicas"].count().value_or(1), reading));
        role.set.specPath = {"spec"};
        role.set.resourcesPath = {"spec", "resources"};
        role.countPath = {"spec", "replicas"};
        role.scales = true;
    }
    addRoles(object, std::move(roles), reading);
    noteOperated(object, reading);
}

} // namespace cutlist
