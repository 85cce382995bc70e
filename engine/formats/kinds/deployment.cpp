#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"

namespace cutlist {

// Also ReplicaSet and ReplicationController, which differ in nothing that is read.
void readDeployment(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"replicas", "selector", "template", "strategy", "minReadySeconds", "paused",
                     "progressDeadlineSeconds", "revisionHistoryLimit", "rollbackTo"});
    PodSet set = podSetAt(object, {"spec", "template"}, reading);
    reading.addWorkload(object, spec["replicas"].count().value_or(1), {"spec", "replicas"}, {std::move(set)});
}

} // namespace cutlist
