#include "model/plan.h"

namespace cutlist {

Resources Launch::requestsOn(std::string_view other, std::string_view launched) const {
    Resources total = requests;
    if (overheads)
        for (const auto& [type, times] : {std::pair(other, 1), std::pair(launched, -1)})
            if (const auto found = overheads->ofType.find(type); found != overheads->ofType.end())
                total.add(overheads->distinct[found->second], times);
    return total;
}

int PlannedNode::podCount() const {
    int count = 0;
    for (const Placement& placement : pods)
        count += placement.count;
    return count;
}

double Plan::pricePerHour() const {
    double price = 0;
    for (const PlannedNode& node : nodes)
        price += node.pricePerHour;
    return price;
}

std::int64_t Plan::pendingCount() const {
    std::int64_t count = 0;
    for (const PendingPods& pods : pending)
        count += pods.count;
    for (const PendingDaemon& daemon : pendingDaemons)
        count += std::ssize(daemon.nodes);
    return count;
}

std::int64_t Plan::placedCount() const {
    std::int64_t count = 0;
    for (const PlannedNode& node : nodes)
        count += node.podCount();
    return count;
}

} // namespace cutlist
