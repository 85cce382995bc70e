#include "formats/kinds/table.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

namespace cutlist {
namespace {

void addAutoscaler(const Object& object, std::int64_t most, Reading& reading) {
    const Field target = object["spec"]["scaleTargetRef"];

    reading.state<Scaling>().autoscalers.push_back(
        {object.origin,
         {target["kind"].text("Deployment"), object.origin.id.ns, target["name"].required().text()},
         most});
}

} // namespace

void readHorizontalPodAutoscaler(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys(
        {"scaleTargetRef", "minReplicas", "maxReplicas", "metrics", "behavior", "targetCPUUtilizationPercentage"});
    if (!spec["scaleTargetRef"] || !spec["maxReplicas"])
        throw OnlyAPatch();
    addAutoscaler(object, spec["maxReplicas"].count().value(), reading);
}

void readScaledObject(const Object& object, Reading& reading) {
    constexpr std::int64_t defaultMost = 100;
    const Field spec = object["spec"];
    spec.suspectKeys({"scaleTargetRef", "minReplicaCount", "maxReplicaCount", "idleReplicaCount"});
    if (!spec["scaleTargetRef"])
        throw OnlyAPatch();
    addAutoscaler(object, spec["maxReplicaCount"].count().value_or(defaultMost), reading);
}

} // namespace cutlist
