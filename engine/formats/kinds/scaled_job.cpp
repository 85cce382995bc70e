#include "core/text.h"
#include "formats/kinds/job_set.h"
#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {

// KEDA. The Jobs are the workload's replicas.
void readScaledJob(const Object& object, Reading& reading) {
    constexpr std::int64_t defaultMost = 100;
    const Field spec = object["spec"];
    spec.suspectKeys({"jobTargetRef", "minReplicaCount", "maxReplicaCount"});
    const Labels labels{{"scaledjob.keda.sh/name", object.origin.id.name}};
    PodRole jobs{.set = podSetAt(object, {"spec", "jobTargetRef", "template"}, reading, labels),
                 .countPath = {"spec", "minReplicaCount"},
                 .scales = true};
    jobs.set.perReplica = podsOfJob(spec["jobTargetRef"]);
    const std::int64_t least = spec["minReplicaCount"].count().value_or(0);
    // KEDA's MaxReplicaCount takes the minimum off a stated maximum, but not off its default.
    jobs.most = spec["maxReplicaCount"].count().value_or(defaultMost + least);
    const bool paused = lowerCase(object["metadata"]["annotations"]["autoscaling.keda.sh/paused"].text()) == "true";
    jobs.count = paused ? 0 : std::min(least, *jobs.most);
    if (jobs.count == 0)
        object.root.report(Severity::Info, "scales-to-zero",
                           object.name() + " has no Jobs while its triggers are idle, and is planned so",
                           "plan with --peak, or state a count under the Scenario's replicas");
    addRoles(object, {std::move(jobs)}, reading);
}

} // namespace cutlist
