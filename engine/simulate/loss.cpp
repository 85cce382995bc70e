#include "simulate/loss.h"

#include "core/among.h"
#include "simulate/fleet.h"

#include <algorithm>

namespace cutlist::simulate {

bool hits(const Unavailable& lost, const PlannedNode& node) {
    return lost.matchesOffering(node.zone, node.capacityType, node.reservationId) && lost.matchesType(*node.type);
}

void lose(Fleet& fleet, const Unavailable& lost) {
    fleet.supply->setUnavailable(lost);
    const std::vector<RangedGroup>& groups = fleet.project.rangedGroups;
    for (Id id = 0; id < fleet.nodes.size(); ++id) {
        const FleetNode& node = fleet.nodes[id];
        if (node.removed || !hits(lost, node.planned))
            continue;
        fleet.drain(id);
        for (std::size_t group = 0; group < groups.size(); ++group)
            fleet.groupSizes[group] -= isAmong(groups[group].name, node.planned.type->nodeGroups) ? 1 : 0;
    }
    // Karpenter launches nothing for such a pod, though it ran until now.
    std::erase_if(fleet.waiting, [&](const WaitingPod& waiting) {
        const bool ignored = !fleet.pods[waiting.pod].shape->spec->ignoredBecause.empty();
        if (ignored)
            fleet.ignored.push_back(waiting.pod);
        return ignored;
    });
}

} // namespace cutlist::simulate
