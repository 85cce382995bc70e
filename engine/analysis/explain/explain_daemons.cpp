#include "analysis/explain/explain.h"

#include "analysis/reasons/reasons.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// " It needs 0.5 vCPU, and node-a has 0.13 vCPU free."
std::string sayShortage(const PodSpec& pod, const PlannedNode& node) {
    for (const auto& [name, amount] : pod.requests) {
        // The node's daemon requests have this pod's in them, since Karpenter keeps room for it.
        const std::int64_t free =
            node.type->allocatable[name] - node.podRequests[name] - node.daemonRequests[name] + amount;
        if (amount > 0 && amount > free)
            return fmt::format(" It needs {}, and {} has {} free.", sayAmountOf(name, amount), node.name,
                               sayAmount(name, std::max<std::int64_t>(free, 0)));
    }
    return {};
}

} // namespace

std::vector<DaemonExplanation> explainDaemons(const Project& project, const Plan& plan) {
    std::vector<DaemonExplanation> explanations;
    for (const PendingDaemon& pending : plan.pendingDaemons) {
        const DaemonSet& daemon = project.daemonSets.at(pending.daemonSet);
        const auto node = std::ranges::find(plan.nodes, pending.nodes.front(), &PlannedNode::name);
        explanations.push_back(
            {daemon.name, pending.nodes,
             fmt::format("There is no room for it on {}.{} Karpenter launches nothing for a DaemonSet. With a higher "
                         "priority than the pods there, it would evict some, and Karpenter would place those.",
                         sayValues(pending.nodes), node == plan.nodes.end() ? "" : sayShortage(*daemon.spec, *node))});
    }
    return explanations;
}

} // namespace cutlist
