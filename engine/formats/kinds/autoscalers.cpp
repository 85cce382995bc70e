#include "formats/kinds/table.h"
#include "formats/reading/replica_floors.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

namespace cutlist {
namespace {

void addAutoscaler(const Object& object, const ReplicaFloor& floor, std::int64_t most, Reading& reading) {
    const Field reference = object["spec"]["scaleTargetRef"];
    const ObjectId target{reference["kind"].text("Deployment"), object.origin.id.ns,
                          reference["name"].required().text()};
    reading.state<Scaling>().autoscalers.push_back({object.origin, target, most});
    reading.state<ReplicaFloors>().byTarget[target] = floor;
}

} // namespace

void readHorizontalPodAutoscaler(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys(
        {"scaleTargetRef", "minReplicas", "maxReplicas", "metrics", "behavior", "targetCPUUtilizationPercentage"});
    if (!spec["scaleTargetRef"] || !spec["maxReplicas"])
        throw OnlyAPatch();
    // It leaves a workload that was scaled to zero alone.
    const ReplicaFloor floor{object.origin, spec["minReplicas"].count().value_or(1), 0};
    addAutoscaler(object, floor, spec["maxReplicas"].count().value(), reading);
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
    const ReplicaFloor floor{object.origin, paused ? 0 : spec["minReplicaCount"].count().value_or(0),
                             spec["idleReplicaCount"].count()};
    addAutoscaler(object, floor, spec["maxReplicaCount"].count().value_or(defaultMost), reading);
}

} // namespace cutlist
