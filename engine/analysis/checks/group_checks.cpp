#include "analysis/checks/group_checks.h"

#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cutlist {
namespace {

/// Whether the node would take the pod if it were empty.
bool suits(const RunningNode& node, const PodSpec& pod) {
    const auto meets = [&](const Term& term) {
        return std::ranges::all_of(term,
                                   [&](const Requirement& rule) { return satisfies(node.machine->labels, rule); });
    };
    return pod.ignoredBecause.empty() && pod.requests.fitsIn(node.machine->allocatable) &&
           !firstUntolerated(pod.tolerations, node.taints, false) && meets(pod.nodeSelector) &&
           (pod.requiredTerms.empty() || std::ranges::any_of(pod.requiredTerms, meets));
}

} // namespace

Findings checkFullGroups(const Project& project, const Plan& plan) {
    Findings findings;
    if (plan.pending.empty() || project.scenario.eks.nodeGroups == EksSettings::NodeGroups::Ignore)
        return findings;
    std::map<std::string_view, const RunningNode*> samples;
    for (const RunningNode& node : project.nodes)
        for (const std::string& group : node.machine->nodeGroups)
            samples.try_emplace(group, &node);
    for (const auto& [group, node] : samples) {
        std::int64_t waiting = 0;
        for (const PendingPods& pods : plan.pending)
            waiting += !pods.hold && suits(*node, *pods.spec) ? pods.count : 0;
        if (waiting > 0)
            findings.push_back(
                {Severity::Warning, "node-group-full",
                 fmt::format("node group {} suits {}, but has no place left", group, sayCount(waiting, "pending pod")),
                 "raise its desiredCapacity, or its maxSize under Cluster Autoscaler", node->origin.location});
    }
    return findings;
}

} // namespace cutlist
