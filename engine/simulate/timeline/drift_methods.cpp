#include "simulate/provisioning.h"
#include "simulate/timeline/disruption_methods.h"

#include <algorithm>

namespace cutlist::simulate {

using namespace schedule;

// Drift.ComputeCommands: empty nodes first, and then in the order in which they drifted.
std::optional<Proposal> DisruptionMethods::replaceDrifted(Method method) {
    std::vector<std::tuple<bool, Millis, Id>> turns;
    for (const int row : m_cluster.driftedNodes) {
        const FleetNode& node = m_cluster.inFleet(row);
        if (!node.leaving && node.initialized && node.pool != noId &&
            m_fleet.cluster.pools[node.pool].spec().replicas.has_value() == (method == Method::StaticDrift))
            turns.emplace_back(!node.pods.empty(), m_cluster.log.nodes[row].driftedAt, m_cluster.order.idOf(row));
    }
    if (turns.empty())
        return std::nullopt;
    std::ranges::sort(turns);
    m_candidates.refresh();
    const std::vector<std::int64_t> budgets = m_candidates.budgets("Drifted");
    std::optional<Proposal> proposal;
    for (const auto& [occupied, since, id] : turns) {
        const int row = m_cluster.order.rowAt(id);
        const FleetNode& node = m_fleet.nodes[id];
        // A node's own terminationGracePeriod waives what guards its pods.
        Blocker blocker = node.doNotDisrupt                           ? Blocker{Blocker::Reason::NodeAnnotation}
                          : m_cluster.nodes[row].gracePeriod == never ? m_candidates.blockingPod(node)
                                                                      : Blocker{};
        if (blocker.reason == Blocker::Reason::None && budgets[node.pool] <= 0)
            blocker = {Blocker::Reason::PoolBudget, node.planned.nodePool};
        if (blocker.reason == Blocker::Reason::None && !proposal &&
            m_cluster.now() >= m_cluster.nodes[row].nominatedUntil)
            proposal = method == Method::Drift ? tryDrifted(id, blocker) : tryStaticDrifted(id, blocker);
        m_cluster.holdUp(row, blocker);
    }
    return proposal;
}

/// It may have any number of replacements, whatever they cost.
std::optional<Proposal> DisruptionMethods::tryDrifted(Id node, Blocker& blocker) {
    m_fleet.cluster.explainsRefusals = false;
    RoundResult round = roundWithout(m_fleet, {node}, anyNumberOfClaims, m_cluster.control);
    m_fleet.cluster.explainsRefusals = true;
    const Blocker found = blockerOf(round);
    // A node that is starting is no fault, but the pace of the roll.
    if (found.reason == Blocker::Reason::NoPlace)
        blocker = found;
    if (found.reason != Blocker::Reason::None)
        return std::nullopt;
    for (Claim& claim : round.claims) {
        if (m_fleet.overLimit(claim.pool))
            blocker = {Blocker::Reason::PoolOverLimit, m_fleet.cluster.pools[claim.pool].spec().name};
        else if (buy(m_fleet, claim).refusal && !claim.pods.empty())
            blocker = {Blocker::Reason::NoPlace,
                       m_cluster.log.workloads[m_cluster.formOf(claim.pods.front().pod).workload]};
    }
    if (blocker.reason != Blocker::Reason::None)
        return std::nullopt;
    return proposalOf(Method::Drift, {&node, 1}, std::move(round));
}

// StaticDrift.ComputeCommands: one for one, with no trial, as far as limits.nodes leaves room.
std::optional<Proposal> DisruptionMethods::tryStaticDrifted(Id node, Blocker& blocker) {
    const FleetNode& drifted = m_fleet.nodes[node];
    const auto leaving = std::ranges::count_if(m_cluster.leavingNodes,
                                               [&](int row) { return m_cluster.inFleet(row).pool == drifted.pool; });
    if (m_fleet.cluster.headroom[drifted.pool].nodes <= leaving) {
        if (m_fleet.project.scenario.karpenter.rules.terminatesFirst &&
            m_fleet.project.scenario.karpenter.terminateFirstDrift)
            return proposalOf(Method::StaticDrift, {&node, 1}, {});
        blocker = {Blocker::Reason::PoolOverLimit, drifted.planned.nodePool};
        return std::nullopt;
    }
    RoundResult round;
    if (buy(m_fleet, round.claims.emplace_back(emptyClaimOf(m_fleet, drifted.pool))).refusal) {
        blocker = {Blocker::Reason::NoPlace, drifted.planned.nodePool};
        return std::nullopt;
    }
    return proposalOf(Method::StaticDrift, {&node, 1}, std::move(round));
}

} // namespace cutlist::simulate
