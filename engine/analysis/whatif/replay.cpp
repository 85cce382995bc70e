#include "analysis/whatif/replay.h"

#include "simulate/planner.h"

namespace cutlist::whatif {

Replay replay(const Planner& planner, const Project& project, const PlanOptions& options, const Control& control) {
    Replay result{planner.plan(project, options, control)};
    result.bill = billOf(project, result.plan, planner.catalog());
    result.headline = cutlist::headlineOf(result.plan, result.bill);
    return result;
}

Headline headlineOf(const Planner& planner, const Project& project, const Plan& plan) {
    return cutlist::headlineOf(plan, billOf(project, plan, planner.catalog()));
}

Project emptied(const Project& project) {
    return {.scenario = project.scenario,
            .pools = project.pools,
            .nodeClasses = project.nodeClasses,
            .overlays = project.overlays,
            .daemonSets = project.daemonSets};
}

std::vector<std::int64_t> pendingByWorkload(const Project& project, const Plan& plan) {
    std::vector<std::int64_t> counts(project.workloads.size() + project.buffers.size());
    for (const PendingPods& pending : plan.pending)
        counts[pending.workload] += pending.count;
    for (const BufferRoom& room : plan.buffers)
        counts[project.workloads.size() + static_cast<std::size_t>(room.buffer)] = room.unplaced;
    return counts;
}

Term requiredBy(const PodSpec& pod, int term) {
    Term required = pod.nodeSelector;
    if (static_cast<std::size_t>(term) < pod.requiredTerms.size())
        required.insert(required.end(), pod.requiredTerms[term].begin(), pod.requiredTerms[term].end());
    return required;
}

} // namespace cutlist::whatif
