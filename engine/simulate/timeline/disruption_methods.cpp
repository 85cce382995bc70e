#include "simulate/timeline/disruption_methods.h"

#include <algorithm>
#include <span>
#include <utility>

namespace cutlist::simulate {

using namespace schedule;

DisruptionMethods::DisruptionMethods(LiveCluster& cluster, Launcher& launcher, TrialFilter& filter)
    : m_cluster(cluster), m_fleet(cluster.fleet()), m_launcher(launcher), m_filter(filter), m_candidates(m_fleet),
      m_windows(cluster) {
    for (const Pool& pool : m_fleet.cluster.pools) {
        m_consolidateAfter.push_back(pool.spec().consolidateAfter.empty() ? 0 : millisOf(pool.spec().consolidateAfter));
        // Ages are read in thousandths of a life, so that candidates do not change their order at every tick.
        if (const Millis life = millisOf(pool.spec().expireAfter); life != never)
            m_ageStep = std::min(m_ageStep, std::max<Millis>(life / 1000, 1000));
    }
    filter.restage();
}

void DisruptionMethods::noteChangeAt(Millis time) {
    if (time > m_cluster.now())
        m_steadyUntil = std::min(m_steadyUntil, time);
}

// The NodeClaim's Consolidatable condition.
Millis DisruptionMethods::consolidatableAt(int node) const {
    const Millis wait = m_consolidateAfter[m_cluster.inFleet(node).pool];
    const Millis last = m_cluster.nodes[node].lastPodEventAt;
    return wait == never ? never : (last == never ? m_cluster.log.nodes[node].initializedAt : last) + wait;
}

void DisruptionMethods::observe() {
    const Millis now = m_cluster.now();
    m_cluster.showToKarpenter();
    m_fleet.supply->publish();
    m_steadyUntil = m_windows.publish();
    m_listed = false;
    const Millis aged = now - now % m_ageStep;
    noteChangeAt(m_ageStep == never ? never : aged + m_ageStep);
    const bool shields = m_fleet.project.scenario.karpenter.rules.consolidateAfterShields;
    for (const int row : m_cluster.standing) {
        FleetNode& node = m_cluster.inFleet(row);
        const LiveNode& live = m_cluster.nodes[row];
        if (node.pool == noId || !node.initialized || live.leaving)
            continue;
        // LifetimeRemaining
        if (live.expireAfter != never && live.expireAfter > 0)
            node.lifeLeft =
                std::max(1 - static_cast<double>(aged - live.bornAt) / static_cast<double>(live.expireAfter), 0.0);
        const Millis from = consolidatableAt(row);
        noteChangeAt(from);
        noteChangeAt(live.nominatedUntil);
        if (shields)
            m_fleet.cluster.setShielded(m_cluster.order.idOf(row), from != never && now < from);
    }
}

// GetCandidates, with each method's ShouldDisrupt.
const std::vector<Id>& DisruptionMethods::candidatesOf(Method method) {
    if (!std::exchange(m_listed, true)) {
        m_empty.clear();
        m_underused.clear();
        for (const Id id : m_candidates.list()) {
            const int row = m_cluster.order.rowAt(id);
            if (m_cluster.now() < std::max(consolidatableAt(row), m_cluster.nodes[row].nominatedUntil))
                continue;
            if (m_candidates.isEmpty(id))
                m_empty.push_back(id);
            else if (m_fleet.cluster.pools[m_fleet.nodes[id].pool].spec().consolidateUnderutilized)
                m_underused.push_back(id);
        }
    }
    return method == Method::Empty ? m_empty : m_underused;
}

std::optional<Proposal> DisruptionMethods::propose(Method method) {
    if (method == Method::Drift || method == Method::StaticDrift)
        return replaceDrifted(method);
    if (method != Method::Empty)
        return consolidate(method);
    if (candidatesOf(method).empty())
        return std::nullopt;
    const std::vector<Id> nodes = withinBudgets(m_fleet, m_empty, m_candidates.budgets("Empty"));
    return nodes.empty() ? std::nullopt : std::optional(proposalOf(method, nodes, {}));
}

// IsConsolidated, and Cluster.ConsolidationState, which counts five quiet minutes as a change.
bool DisruptionMethods::isResting(Method method) {
    constexpr Millis longestRest = 300'000;
    if (m_cluster.now() >= m_cluster.unsettledAt + longestRest) {
        ++m_cluster.unsettlings;
        m_cluster.unsettledAt = m_cluster.now();
    }
    noteChangeAt(m_cluster.unsettledAt + longestRest);
    return m_restsAt[method] == m_cluster.unsettlings;
}

// The ComputeCommands of MultiNodeConsolidation and SingleNodeConsolidation.
std::optional<Proposal> DisruptionMethods::consolidate(Method method) {
    const std::vector<Id>& candidates = candidatesOf(method);
    if (candidates.empty() || isResting(method))
        return std::nullopt;
    const std::vector<std::int64_t> budgets = m_candidates.budgets("Underutilized");
    const bool several = method == Method::SeveralNodes;
    const std::vector<Id> tried =
        several ? withinBudgets(m_fleet, candidates, budgets) : inTurns(m_fleet, candidates, budgets);
    m_filter.update();
    std::optional<Trial> trial =
        (several ? findSeveralNodes : findOneNode)(tried, [this](auto nodes) { return attempt(nodes); });
    if (!trial) {
        if (tried.size() == candidates.size())
            m_restsAt[method] = m_cluster.unsettlings;
        return std::nullopt;
    }
    Proposal proposal = proposalOf(method, trial->nodes, std::move(trial->round));
    for (Proposal::Replacement& replacement : proposal.replacements) {
        replacement.rules = replacement.claim.options->rules;
        std::ranges::transform(trial->types, std::back_inserter(replacement.types), &PricedType::type);
        std::ranges::sort(replacement.types);
    }
    return proposal;
}

std::optional<Trial> DisruptionMethods::attempt(std::span<const Id> nodes) {
    std::optional<Trial> trial;
    setTrying(nodes, true);
    if (!m_filter.mustFail(nodes))
        trial = tryWithout(m_fleet, {nodes.begin(), nodes.end()}, m_cluster.control);
    setTrying(nodes, false);
    if (!trial || (trial->succeeded() && blockerOf(trial->round).reason == Blocker::Reason::None))
        return trial;
    m_filter.noteFailure(*trial);
    return std::nullopt;
}

void DisruptionMethods::setTrying(std::span<const Id> nodes, bool trying) {
    m_fleet.cluster.explainsRefusals = !trying;
    if (m_fleet.project.scenario.karpenter.rules.consolidateAfterShields)
        for (const Id node : nodes)
            for (const Assigned& assigned : m_fleet.nodes[node].pods)
                m_fleet.pods[assigned.pod].heedsShields = trying;
}

// AllNonPendingPodsScheduled. SimulateScheduling lets no candidate's pod count on a node that is still starting.
Blocker DisruptionMethods::blockerOf(const RoundResult& round) const {
    for (const auto& [pod, refusals] : round.unplaced)
        if (m_cluster.pods[pod].node != noRow)
            return {Blocker::Reason::NoPlace, m_cluster.log.workloads[m_cluster.formOf(pod).workload]};
    for (const auto& [node, assigned] : round.onNodes)
        if (const int from = m_cluster.pods[assigned.pod].node;
            !m_fleet.nodes[node].initialized && from != noRow && !m_cluster.nodes[from].leaving)
            return {Blocker::Reason::NotInitialized};
    return {};
}

Proposal DisruptionMethods::proposalOf(Method method, std::span<const Id> nodes, RoundResult round) const {
    Proposal proposal{method, {}};
    for (const Id node : nodes)
        proposal.nodes.push_back(m_cluster.order.rowAt(node));
    for (const auto& [node, assigned] : round.onNodes)
        proposal.destinations.push_back(m_cluster.order.rowAt(node));
    for (Claim& claim : round.claims) {
        std::vector<PodCount> pods = m_launcher.countPods(claim.pods);
        proposal.replacements.push_back({std::move(claim), std::move(pods)});
    }
    return proposal;
}

// EmptinessValidator and ConsolidationValidator. Prices are not compared again.
bool DisruptionMethods::validate(Proposal& proposal) {
    const bool empty = proposal.method == Method::Empty;
    std::vector<Id> nodes;
    for (const Id id : candidatesOf(proposal.method))
        if (std::ranges::count(proposal.nodes, m_cluster.order.rowAt(id)) > 0)
            nodes.push_back(id);
    nodes = withinBudgets(m_fleet, nodes, m_candidates.budgets(empty ? "Empty" : "Underutilized"));
    if (empty) {
        proposal = proposalOf(Method::Empty, nodes, {});
        return !nodes.empty();
    }
    if (nodes.size() < proposal.nodes.size())
        return false;
    setTrying(nodes, true);
    RoundResult round = roundWithout(m_fleet, nodes, 1, m_cluster.control);
    setTrying(nodes, false);
    if (round.claims.size() != proposal.replacements.size() || blockerOf(round).reason != Blocker::Reason::None)
        return false;
    if (round.claims.empty())
        return true;
    Claim& fresh = round.claims.front();
    Proposal::Replacement& chosen = proposal.replacements.front();
    confineToReservations(m_fleet.cluster, fresh);
    const TypeIndex& types = m_fleet.cluster.pools[fresh.pool].types();
    const TypeIndex& chosenTypes = m_fleet.cluster.pools[chosen.claim.pool].types();
    const auto kept = std::ranges::count_if(shortlistOf(m_fleet.cluster, fresh), [&](const PricedType& each) {
        const Id same = &types == &chosenTypes ? each.type : chosenTypes.find(types.type(each.type).name);
        return std::ranges::binary_search(chosen.types, same);
    });
    // The pods that it was chosen for may be gone.
    chosen.claim.pods = std::move(fresh.pods);
    return kept == std::ssize(chosen.types);
}

bool DisruptionMethods::isRefused(const Proposal& proposal) const {
    return std::ranges::any_of(proposal.replacements, [this](const Proposal::Replacement& replacement) {
        return m_fleet.overLimit(replacement.claim.pool);
    });
}

} // namespace cutlist::simulate
