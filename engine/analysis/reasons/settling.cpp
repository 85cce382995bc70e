#include "analysis/reasons/settling.h"

#include "core/wording.h"
#include "model/requirement_set.h"
#include "simulate/drift.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

std::string sayNodes(const std::vector<std::string>& names) {
    return names.size() == 1 ? names.front() : sayCount(std::ssize(names), "node") + ", such as " + names.front() + ",";
}

void addDrift(const Plan& plan, std::vector<SettlingStep>& steps) {
    std::map<std::tuple<std::string, std::string, std::string>, std::vector<std::string>> groups;
    for (const DriftedNode& drifted : plan.drift)
        groups[{drifted.pool, describe(drifted), drifted.staysBecause}].push_back(drifted.node);
    for (const auto& [key, nodes] : groups) {
        const auto& [pool, cause, staysBecause] = key;
        steps.push_back({"Drift", pool,
                         staysBecause.empty()
                             ? fmt::format("{} replaced: {}", sayNodes(nodes), cause)
                             : fmt::format("{} kept, though {}: {}", sayNodes(nodes), cause, staysBecause),
                         !staysBecause.empty()});
    }
}

void addEmptied(const Plan& plan, std::vector<SettlingStep>& steps) {
    std::map<std::string, std::vector<std::string>> byPool;
    const KeySet emptied(plan.emptied.begin(), plan.emptied.end());
    for (const PlannedNode& node : plan.running)
        if (emptied.contains(node.name))
            byPool[node.nodePool].push_back(node.name);
    for (const auto& [pool, nodes] : byPool)
        steps.push_back({"Empty nodes", pool, sayNodes(nodes) + " left without pods, and removed"});
}

} // namespace

std::vector<NamedRollout> rolloutsOf(const Project& project, const Plan& plan) {
    std::vector<NamedRollout> rollouts;
    for (const Rollout& rollout : plan.rollouts) {
        const Workload& workload = project.workloads[static_cast<std::size_t>(rollout.workload)];
        rollouts.push_back({workload.name, workload.change, rollout.replaced, rollout.left});
    }
    return rollouts;
}

SettlingStep stepOf(const NamedRollout& rollout) {
    const std::string pods = rollout.left == 0 ? sayCount(rollout.replaced, "pod")
                                               : fmt::format("stuck with {} of {}", sayCount(rollout.replaced),
                                                             sayCount(rollout.replaced + rollout.left, "pod"));
    return {"Rollout", rollout.workload, fmt::format("{} replaced, for a change of {}", pods, rollout.change),
            rollout.left > 0};
}

std::vector<SettlingStep> settlingOf(const Project& project, const Plan& plan) {
    std::vector<SettlingStep> steps;
    for (const NamedRollout& rollout : rolloutsOf(project, plan))
        steps.push_back(stepOf(rollout));
    addDrift(plan, steps);
    for (const auto& [by, victim, pods] : plan.preemptions)
        steps.push_back({"Preemption", project.workloads[static_cast<std::size_t>(victim)].name,
                         fmt::format("{} evicted for {}, which has a higher priority", sayCount(pods, "pod"), by)});
    addEmptied(plan, steps);
    std::ranges::stable_sort(steps, std::greater(), &SettlingStep::stuck);
    return steps;
}

} // namespace cutlist
