#include "formats/kinds/table.h"
#include "formats/reading/pod_roles.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {

void readVolcanoJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"tasks", "priorityClassName", "minAvailable"});
    std::vector<PodSet> sets;
    std::int64_t needed = 0;
    for (const Field& task : spec["tasks"].items()) {
        task.suspectKeys({"name", "replicas", "template", "minAvailable"});
        const int index = static_cast<int>(sets.size());
        const std::string role = task["name"].text("default" + std::to_string(index));
        PodSet set = podSetAt(object, {"spec", "tasks", index, "template"}, reading,
                              {{"volcano.sh/job-name", object.origin.id.name}, {"volcano.sh/task-spec", role}});
        set.role = role;
        set.perReplica = task["replicas"].count().value_or(1);
        needed += task["minAvailable"].count().value_or(set.perReplica);
        sets.push_back(std::move(set));
    }
    if (sets.empty())
        throw OnlyAPatch();
    const std::string phase = object["status"]["state"]["phase"].text();
    const bool over = phase == "Completed" || phase == "Failed" || phase == "Terminated" || phase == "Aborted";
    const std::int64_t stated = spec["minAvailable"].count().value_or(0);
    makeGang(reading.addWorkload(object, over ? 0 : 1, {}, std::move(sets)),
             std::max<std::int64_t>(stated > 0 ? stated : needed, 1));
}

} // namespace cutlist
