#include "formats/kinds/table.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

namespace cutlist {
namespace {

ObjectId targetOf(const Object& autoscaler) {
    const Field reference = autoscaler["spec"]["scaleTargetRef"];
    return {reference["kind"].text("Deployment"), autoscaler.origin.id.ns, reference["name"].required().text()};
}

} // namespace

void readHorizontalPodAutoscaler(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys(
        {"scaleTargetRef", "minReplicas", "maxReplicas", "metrics", "behavior", "targetCPUUtilizationPercentage"});
    if (!spec["scaleTargetRef"] || !spec["maxReplicas"])
        throw OnlyAPatch();
    // It leaves a workload that was scaled to zero alone.
    reading.state<Scaling>().autoscalers.push_back({.origin = object.origin,
                                                    .target = targetOf(object),
                                                    .least = spec["minReplicas"].count().value_or(1),
                                                    .most = spec["maxReplicas"].count().value(),
                                                    .resting = 0});
}

void readScaledObject(const Object& object, Reading& reading) {
    constexpr std::int64_t defaultMost = 100;
    const Field spec = object["spec"];
    spec.suspectKeys({"scaleTargetRef", "minReplicaCount", "maxReplicaCount", "idleReplicaCount"});
    if (!spec["scaleTargetRef"])
        throw OnlyAPatch();
    const Field annotations = object["metadata"]["annotations"];
    const bool paused = annotations["autoscaling.keda.sh/paused-replicas"] ||
                        annotations["autoscaling.keda.sh/paused"].text() == "true";
    reading.state<Scaling>().autoscalers.push_back({.origin = object.origin,
                                                    .target = targetOf(object),
                                                    .least = paused ? 0 : spec["minReplicaCount"].count().value_or(0),
                                                    .most = spec["maxReplicaCount"].count().value_or(defaultMost),
                                                    .resting = spec["idleReplicaCount"].count()});
}

} // namespace cutlist
