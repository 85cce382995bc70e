#include "simulate/quirks.h"

#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist::simulate {
namespace {

using namespace schedule;

/// Karpenter takes rules that contradict each other, or "Exists" with "NotIn", to allow a node without the label.
/// It then launches a node that kube-scheduler will not use.
void noteMissedRequirements(Fleet& fleet) {
    RuleTable& rules = fleet.cluster.words.rules;
    std::set<int> noted;
    for (Id id = 0; id < fleet.nodes.size(); ++id) {
        for (const Assigned& assigned : fleet.nodes[id].pods) {
            const FleetPod& pod = fleet.pods[assigned.pod];
            const SetId strict = pod.shape->attempts[assigned.attempt].strict;
            const KeyId key =
                pod.running ? noId : rules.incompatibility(fleet.cluster.node(id).site.labels, strict, Stage::Node);
            if (key == noId || !noted.insert(pod.workload).second)
                continue;
            const Workload& workload = fleet.project.workloads[static_cast<std::size_t>(pod.workload)];
            fleet.findings.push_back({Severity::Warning, "node-misses-requirement",
                                      fmt::format("Karpenter plans {} onto {}, which lacks the label {} that it "
                                                  "requires, so kube-scheduler will not bind it there",
                                                  workload.name, fleet.nodes[id].planned.name, rules.keyName(key)),
                                      "drop the preferred term or NotIn rule that conflicts with it",
                                      workload.origin.location});
        }
    }
}

void noteExcludedDomains(Fleet& fleet) {
    KeySet blockedKeys;
    const Refusals* previous = nullptr;
    for (const WaitingPod& waiting : fleet.waiting)
        if (waiting.refusals && std::exchange(previous, waiting.refusals.get()) != waiting.refusals.get())
            for (const Refusal& refusal : *waiting.refusals)
                if (refusal.reason == Refusal::Reason::Spread)
                    blockedKeys.insert(refusal.key);

    RuleTable& rules = fleet.cluster.words.rules;
    for (const std::string& key : blockedKeys) {
        for (const Pool& pool : fleet.cluster.pools) {
            const RuleId rule = rules.find(pool.rules(), rules.key(key));
            if (rule == noId || !rules.allowed(rule).complement || pool.types().allState(key) || pool.spec().replicas)
                continue;
            for (const std::string& value : rules.allowed(rule).values) {
                const SetId wanted = rules.set({{key, Operator::In, {value}}});
                const auto offers = [&](const Pool& other) {
                    return rules.incompatibility(other.rules(), wanted, Stage::Claim) == noId;
                };
                if (std::ranges::none_of(fleet.cluster.pools, offers))
                    fleet.findings.push_back(
                        {Severity::Warning, "excluded-value-is-domain",
                         fmt::format("NodePool {} excludes {}={}, and Karpenter takes that for an empty domain that "
                                     "holds back spreads over the label",
                                     pool.spec().name, key, value),
                         "list the allowed values with In, in place of NotIn", pool.spec().origin.location});
            }
        }
    }
}

void notePassedNodeLimits(Fleet& fleet) {
    for (Id id = 0; id < fleet.cluster.pools.size(); ++id) {
        const NodePool& pool = fleet.cluster.pools[id].spec();
        const auto launched = [&](const FleetNode& node) { return node.pool == id && !node.planned.existing; };
        const std::int64_t excess = -fleet.cluster.headroom[id].nodes;
        if (excess > 0 && std::ranges::any_of(fleet.nodes, launched))
            fleet.findings.push_back(
                {Severity::Warning, "node-limit-passed",
                 fmt::format(
                     "NodePool {} is {} past its limits.nodes, which Karpenter checks only between batches of pods",
                     pool.name, sayCount(excess, "node")),
                 "set spec.limits.cpu to the cap that must hold", pool.origin.location});
    }
}

void noteOverfilledNodes(Fleet& fleet) {
    const auto overfilled = [](const FleetNode& node) { return node.overfilled && !node.removed; };
    const auto first = std::ranges::find_if(fleet.nodes, overfilled);
    if (first != fleet.nodes.end())
        fleet.findings.push_back(
            {Severity::Info, "attach-limit-reached",
             fmt::format(
                 "Karpenter sizes {}, such as {}, for more volumes than will attach; the other pods get later nodes",
                 sayCount(std::ranges::count_if(fleet.nodes, overfilled), "node"), first->planned.name),
             "set the node class's kubelet.maxPods near the attach limit, or allow only smaller types",
             fleet.cluster.pools[first->pool].spec().origin.location});
}

} // namespace

void noteQuirks(Fleet& fleet) {
    noteMissedRequirements(fleet);
    noteExcludedDomains(fleet);
    notePassedNodeLimits(fleet);
    noteOverfilledNodes(fleet);
}

} // namespace cutlist::simulate
