#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/scaling.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {
namespace {

Autoscaler& addAutoscaler(const Object& object, Reading& reading) {
    const Field reference = object["spec"]["scaleTargetRef"];
    return reading.state<Autoscalers>().byId[object.origin.id] = {
               .origin = object.origin,
               .target = idOf(reference["apiVersion"].text(), reference["kind"].text("Deployment"), object.origin.id.ns,
                              reference["name"].required().text())};
}

std::optional<std::int64_t> readPausedReplicas(const Field& field) {
    const auto count = parseInteger(field.text());
    if (field && (count.value_or(-1) < 0 || *count > maxPods))
        field.failAs("a number of replicas", "write it as in \"0\"");
    return count;
}

} // namespace

void readHorizontalPodAutoscaler(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys(
        {"scaleTargetRef", "minReplicas", "maxReplicas", "metrics", "behavior", "targetCPUUtilizationPercentage"});
    if (!spec["scaleTargetRef"] || !spec["maxReplicas"])
        throw OnlyAPatch();
    Autoscaler& autoscaler = addAutoscaler(object, reading);
    autoscaler.least = spec["minReplicas"].count().value_or(1);
    autoscaler.most = spec["maxReplicas"].count().value();
    // It leaves a workload that was scaled to zero alone.
    autoscaler.resting = 0;
}

void readScaledObject(const Object& object, Reading& reading) {
    constexpr std::int64_t defaultMost = 100;
    const Field spec = object["spec"];
    spec.suspectKeys({"scaleTargetRef", "minReplicaCount", "maxReplicaCount", "idleReplicaCount"});
    if (!spec["scaleTargetRef"])
        throw OnlyAPatch();
    Autoscaler& autoscaler = addAutoscaler(object, reading);
    autoscaler.least = spec["minReplicaCount"].count().value_or(0);
    autoscaler.most = spec["maxReplicaCount"].count().value_or(defaultMost);
    autoscaler.resting = spec["idleReplicaCount"].count();
    const Field annotations = object["metadata"]["annotations"];
    autoscaler.pausedAt = readPausedReplicas(annotations["autoscaling.keda.sh/paused-replicas"]);
    autoscaler.paused = autoscaler.pausedAt || lowerCase(annotations["autoscaling.keda.sh/paused"].text()) == "true";
    autoscaler.windows = readCronTriggers(spec["triggers"]);
    autoscaler.onlyWindows =
        !autoscaler.windows.empty() && autoscaler.windows.size() == spec["triggers"].items().size();
    // A window is an active trigger, so the HPA that KEDA makes has its say: from max(1, minimum) to the maximum.
    for (ReplicaWindows& windows : autoscaler.windows)
        windows.replicas = std::min(std::max({windows.replicas, autoscaler.least, std::int64_t{1}}), autoscaler.most);
}

} // namespace cutlist
