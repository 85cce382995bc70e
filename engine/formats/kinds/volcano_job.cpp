#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"

namespace cutlist {

void readVolcanoJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"tasks", "priorityClassName"});
    std::vector<PodSet> sets;
    for (const Field& task : spec["tasks"].items()) {
        task.suspectKeys({"name", "replicas", "template"});
        const int index = static_cast<int>(sets.size());
        const std::string role = task["name"].text("default" + std::to_string(index));
        PodSet set = podSetAt(object, {"spec", "tasks", index, "template"}, reading,
                              {{"volcano.sh/job-name", object.origin.id.name}, {"volcano.sh/task-spec", role}});
        set.role = role;
        set.perReplica = task["replicas"].count().value_or(1);
        sets.push_back(std::move(set));
    }
    if (sets.empty())
        throw OnlyAPatch();
    const std::string phase = object["status"]["state"]["phase"].text();
    const bool over = phase == "Completed" || phase == "Failed" || phase == "Terminated" || phase == "Aborted";
    reading.addWorkload(object, over ? 0 : 1, {}, std::move(sets));
}

} // namespace cutlist
