#include "formats/kinds/table.h"
#include "formats/reading/rollouts.h"
#include "formats/reading/scaling.h"
#include "formats/reading/workloads.h"

namespace cutlist {

// Also ReplicaSet and ReplicationController, which never replace a running pod.
void readDeployment(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"replicas", "selector", "template", "strategy", "minReadySeconds", "paused",
                     "progressDeadlineSeconds", "revisionHistoryLimit", "rollbackTo"});
    PodSet set = podSetAt(object, {"spec", "template"}, reading);
    Workload& workload =
        reading.addWorkload(object, readReplicas(object, reading), {"spec", "replicas"}, {std::move(set)});
    noteTemplate(object, workload.sets.front().spec, reading);
    if (object.origin.id.kind != "Deployment" || spec["paused"].flag())
        return;
    const Field strategy = spec["strategy"];
    const bool recreate = strategy["type"].oneOf({"RollingUpdate", "Recreate"}) == "Recreate";
    workload.update = recreate ? UpdateStrategy{"0", "100%"} : readSurge(strategy["rollingUpdate"]);
    workload.update->recreate = recreate;
    workload.update->minReadySeconds = spec["minReadySeconds"].integer().value_or(0);
}

} // namespace cutlist
