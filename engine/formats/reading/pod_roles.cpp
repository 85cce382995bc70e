#include "formats/reading/pod_roles.h"

#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"
#include "model/gang.h"

#include <algorithm>

namespace cutlist {

PodRole madeRole(const Object& object, std::string name, const Field& place, const Value& pod, const Labels& labels,
                 std::int64_t count, Reading& reading) {
    return {{.role = std::move(name), .spec = reading.podSpec(place.with(pod), object, labels)}, count};
}

Workload& addRoles(const Object& object, std::vector<PodRole> roles, Reading& reading) {
    const auto found = std::ranges::find(roles, true, &PodRole::scales);
    const bool copies = found == roles.end();
    const PodRole scaling = copies ? PodRole() : *found;
    std::vector<PodSet> sets;
    for (PodRole& role : roles) {
        const std::int64_t each = role.set.perReplica;
        if (copies)
            role.set.perReplica *= role.count;
        else if (!role.scales)
            role.set = fixedAt(role.set, role.set.role, role.count * each, role.most.value_or(0) * each);
        sets.push_back(std::move(role.set));
    }
    if (sets.size() == 1)
        sets.front().role.clear();
    Workload& workload = reading.addWorkload(object, scaling.count, scaling.countPath, std::move(sets));
    if (scaling.most)
        workload.peakReplicas = std::max(*scaling.most, scaling.count);
    return workload;
}

void leaveWithoutPods(Workload& workload) {
    workload.replicas = 0;
    workload.peakReplicas.reset();
    for (PodSet& set : workload.sets)
        set.fixed = set.extraAtPeak = 0;
}

void makeGang(Workload& workload, std::int64_t minimum) {
    if (minimum == 1)
        return;
    const auto gang = std::make_shared<const Gang>(Gang{.minimum = minimum});
    const bool copies = workload.replicasPath.empty();
    for (PodSet& set : workload.sets) {
        set.gang = gang;
        set.perGang = copies ? set.perReplica : 0;
    }
}

void postpone(const Object& object, Reading& reading, void (*add)(const Object&, Reading&)) {
    reading.state<Postponed>().tasks.emplace_back([kept = reading.keep(object), &reading, add] { add(kept, reading); });
}

} // namespace cutlist
