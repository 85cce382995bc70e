#include "model/plan.h"

namespace cutlist {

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
