#include "formats/kinds/table.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/steps.h"
#include "model/gang.h"

namespace cutlist {
namespace {

struct PodGroups {
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Gang>> byName; ///< With the namespace first.
};

} // namespace

// Kubernetes' own, Volcano's, and that of the coscheduling plugin.
void readPodGroup(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"minMember", "schedulingPolicy"});
    const Field stated = spec["minMember"] ? spec["minMember"] : spec["schedulingPolicy"]["gang"]["minCount"];
    const std::int64_t minimum = stated.count().value_or(0);
    reading.state<PodGroups>().byName[{object.origin.id.ns, object.origin.id.name}] =
        minimum > 1 ? std::make_shared<const Gang>(Gang{"PodGroup " + object.name(), minimum}) : nullptr;
}

void joinPodGroups(Reading& reading) {
    const auto& groups = reading.state<PodGroups>().byName;
    if (groups.empty())
        return;
    for (Workload& workload : reading.project.workloads) {
        for (PodSet& set : workload.sets) {
            const PodTemplate* pod = reading.state<PodSpecs>().templateOf(set.spec);
            const auto group = pod ? groups.find({pod->spec.ns, pod->podGroup}) : groups.end();
            if (group != groups.end() && !set.gang)
                set.gang = group->second;
        }
    }
}

} // namespace cutlist
