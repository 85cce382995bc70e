#include "simulate/controllers/drift_replacement.h"

#include "core/wording.h"
#include "simulate/candidates.h"
#include "simulate/drift.h"
#include "simulate/provisioning.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cutlist::simulate {
namespace {

using namespace schedule;

std::string sayBlocker(const Blocker& blocker) {
    switch (blocker.reason) {
    case Blocker::Reason::None:
        return {};
    case Blocker::Reason::NodeAnnotation:
        return "it is annotated do-not-disrupt";
    case Blocker::Reason::PodAnnotation:
        return "a pod of " + blocker.subject + " is annotated do-not-disrupt";
    case Blocker::Reason::DisruptionBudget:
        return "PodDisruptionBudget " + blocker.subject + " allows no eviction";
    default:
        return "it is not initialized";
    }
}

} // namespace

DriftReplacement::DriftReplacement(Fleet& fleet, const Control& control)
    : m_fleet(fleet), m_control(control), m_drift(driftOf(fleet.project)) {
    const auto nameOf = [](const FleetNode& node) -> const std::string& { return node.planned.name; };
    for (const DriftedNode& drifted : m_drift)
        m_nodes.push_back(
            static_cast<Id>(std::ranges::lower_bound(fleet.nodes, drifted.node, {}, nameOf) - fleet.nodes.begin()));
    // A deleted pool takes its nodes along, without asking whether their pods have a place.
    for (std::size_t at = 0; at < m_drift.size(); ++at)
        if (m_drift[at].reason == DriftedNode::Reason::PoolRemoved)
            fleet.drain(m_nodes[at]);
}

// Then a node whose reservation or static pool is full frees its place for its own replacement.
bool DriftReplacement::terminatesFirst() const {
    return m_fleet.cluster.release.terminatesFirst && m_fleet.project.scenario.karpenter.terminateFirstDrift;
}

// Drift.ComputeCommands passes over a node unless all its pods have a place, but allows any number of new nodes.
std::string DriftReplacement::whyPodsStay(Id node) {
    std::vector<Id> evicted;
    for (const Assigned& assigned : m_fleet.nodes[node].pods)
        evicted.push_back(assigned.pod);
    m_fleet.setPresent(node, false);
    RoundResult round = m_fleet.runRound(evicted, anyNumberOfClaims, m_control, Reservations::Fallback);
    m_fleet.setPresent(node, true);

    Id homeless = round.unplaced.empty() ? noId : round.unplaced.front().first;
    for (Claim& claim : round.claims) {
        if (m_fleet.overLimit(claim.pool))
            return "NodePool " + m_fleet.cluster.pools[claim.pool].spec().name + " is past a limit";
        confineToReservations(m_fleet.cluster, claim);
        if (purchase(m_fleet.cluster, claim, shortlistOf(m_fleet.cluster, claim), *m_fleet.supply).refusal &&
            !claim.pods.empty())
            homeless = claim.pods.front().pod;
    }
    if (homeless == noId)
        return {};
    return "a pod of " + m_fleet.project.workloads[static_cast<std::size_t>(m_fleet.pods[homeless].workload)].name +
           " would have nowhere to go";
}

bool DriftReplacement::act() {
    std::vector<std::size_t> turns;
    for (std::size_t at = 0; at < m_nodes.size(); ++at)
        if (!m_fleet.nodes[m_nodes[at]].removed)
            turns.push_back(at);
    if (turns.empty())
        return false;
    // Drift.ComputeCommands takes empty nodes first, or pods could move onto them and have to move again.
    std::ranges::stable_sort(turns, {}, [this](std::size_t at) { return !m_fleet.nodes[m_nodes[at]].pods.empty(); });

    Candidates candidates(m_fleet);
    candidates.refresh();
    const std::vector<std::int64_t> budgets = candidates.budgets("Drifted");
    const Control quiet = m_control.quiet();
    // Pods that are pending already would make each round longer, and stay pending.
    std::vector<WaitingPod> pending = std::exchange(m_fleet.waiting, {});
    bool acted = false;
    for (const std::size_t& at : turns) {
        m_control.report("Replacing drifted nodes", &at - turns.data(), std::ssize(turns));
        const Id node = m_nodes[at];
        const Id pool = m_fleet.nodes[node].pool;
        const bool isStatic = m_fleet.cluster.pools[pool].spec().replicas.has_value();
        std::string& why = m_drift[at].staysBecause;
        why =
            budgets[pool] > 0 ? sayBlocker(candidates.driftBlockerOf(node)) : "its pool's budget allows no disruption";
        if (why.empty() && isStatic && m_fleet.cluster.headroom[pool].nodes <= 0 && !terminatesFirst())
            why = "its pool's node limit leaves no room for a replacement";
        if (why.empty() && !isStatic) {
            const PlannedNode& planned = m_fleet.nodes[node].planned;
            const int freed = terminatesFirst() && planned.capacityType == CapacityType::Reserved ? 1 : 0;
            m_fleet.supply->charge(planned, -freed);
            why = whyPodsStay(node);
            m_fleet.supply->charge(planned, freed);
        }
        if (!why.empty())
            continue;
        m_fleet.drain(node);
        if (isStatic)
            provision(m_fleet, false, quiet);
        else
            placeWaiting(m_fleet, quiet);
        acted = true;
    }
    m_fleet.waiting.insert(m_fleet.waiting.end(), pending.begin(), pending.end());
    return acted;
}

std::vector<DriftedNode> DriftReplacement::finish() {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> staying;
    for (std::size_t at = 0; at < m_drift.size(); ++at) {
        DriftedNode& drifted = m_drift[at];
        if (m_fleet.nodes[m_nodes[at]].removed)
            drifted.staysBecause.clear();
        else
            staying[{drifted.pool, drifted.staysBecause}].push_back(drifted.node);
    }
    for (const auto& [cause, nodes] : staying)
        m_fleet.findings.push_back(
            {Severity::Warning, "nodes-drifted",
             fmt::format("Karpenter cannot replace {} of NodePool {}, such as {}: {}",
                         sayCount(std::ssize(nodes), "drifted node"), cause.first, nodes.front(), cause.second),
             "lift that, or the nodes stay as they are until they expire",
             m_fleet.project.findPool(cause.first)->origin.location});
    return std::move(m_drift);
}

} // namespace cutlist::simulate
