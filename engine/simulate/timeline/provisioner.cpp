#include "simulate/timeline/provisioner.h"

#include "simulate/buffers.h"
#include "simulate/group_growth.h"
#include "simulate/loss.h"
#include "simulate/provisioning.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {
namespace {

using namespace schedule;

bool isSameVerdict(const RoundVerdict& left, const RoundVerdict& right) {
    return left.placed == right.placed && left.relaxed == right.relaxed &&
           (left.refusals == right.refusals || (left.refusals && right.refusals && *left.refusals == *right.refusals));
}

} // namespace

// Provisioner.Reconcile. Nothing is remembered, so pods that wait for a starting node are planned again.
void Provisioner::runRound() {
    Fleet& fleet = m_cluster.fleet();
    m_cluster.showToKarpenter();
    m_nominated.clear();
    if (fleet.waiting.empty() && fleet.project.buffers.empty())
        return;
    RoundResult round = fleet.runRound(listed(fleet.waiting), anyNumberOfClaims, m_cluster.control);
    record(round);
    keepBuffers(std::move(round.spare));
    for (const auto& [node, assigned] : round.onNodes)
        m_nominated.push_back(m_cluster.order.rowAt(node));
    std::ranges::sort(m_nominated);
    m_nominated.erase(std::ranges::unique(m_nominated).begin(), m_nominated.end());
    repeatRound();
    if (m_nominated.empty() && !round.claims.empty())
        m_cluster.log.rounds.push_back(m_cluster.now());
    fleet.rounds = static_cast<int>(m_cluster.log.rounds.size());
    const std::vector<Unavailable> shortages = m_launcher.shortages();
    for (Claim& claim : round.claims) {
        m_cluster.control.throwIfCancelled();
        const Purchase bought = buy(fleet, claim, shortages);
        m_launcher.launch(claim, bought, {LaunchCause::Kind::Pods, noRow, m_launcher.countPods(claim.pods)});
    }
    growGroups(round);
    m_cluster.shuffleFirstPods();
}

// Results.Record
void Provisioner::repeatRound() {
    for (const int node : m_nominated)
        m_cluster.nominateNode(node);
    if (!m_nominated.empty())
        m_cluster.log.rounds.push_back(m_cluster.now());
}

void Provisioner::keepBuffers(std::vector<SparePod> spare) {
    Fleet& fleet = m_cluster.fleet();
    if (fleet.project.buffers.empty())
        return;
    const auto holders = [&] {
        std::vector<Id> buffers;
        std::ranges::transform(fleet.nodes, std::back_inserter(buffers), &FleetNode::buffer);
        return buffers;
    };
    const std::vector<Id> before = holders();
    keepSpareRoom(fleet, std::move(spare));
    if (holders() != before)
        m_cluster.revise();
}

void Provisioner::record(const RoundResult& round) {
    struct Outcome {
        RoundVerdict verdict;
        std::vector<Id> pods;
    };
    std::map<int, std::vector<Outcome>> byTemplate;
    const auto note = [&](Id pod, RoundVerdict verdict) {
        verdict.at = m_cluster.now();
        verdict.podTemplate = m_cluster.formOf(pod).podTemplate;
        std::vector<Outcome>& outcomes = byTemplate[verdict.podTemplate];
        // Those that differ only in what was left of a limit are one.
        auto alike = std::ranges::find_if(outcomes, [&](const Outcome& other) {
            return other.verdict.placed == verdict.placed && other.verdict.relaxed == verdict.relaxed;
        });
        if (alike == outcomes.end())
            alike = outcomes.insert(alike, {std::move(verdict), {}});
        alike->pods.push_back(pod);
    };
    const auto notePlaced = [&](const Assigned& assigned) {
        note(assigned.pod, {.placed = true,
                            .relaxed = m_cluster.formOf(assigned.pod).shape->attempts[assigned.attempt].relaxed,
                            .refusals = assigned.passedOver});
    };
    for (const Claim& claim : round.claims)
        std::ranges::for_each(claim.pods, notePlaced);
    for (const auto& [node, assigned] : round.onNodes)
        notePlaced(assigned);
    for (const auto& [pod, refusals] : round.unplaced)
        note(pod, {.refusals = refusals});

    ReplayLog& log = m_cluster.log;
    for (const auto& [podTemplate, outcomes] : byTemplate) {
        std::vector<int>& rows = m_verdicts[podTemplate];
        const auto stands = [&](const Outcome& outcome, int row) {
            return log.verdicts[row].at >= log.stages.back().first && isSameVerdict(outcome.verdict, log.verdicts[row]);
        };
        if (!std::ranges::equal(outcomes, rows, stands)) {
            rows.clear();
            for (const Outcome& outcome : outcomes) {
                rows.push_back(static_cast<int>(log.verdicts.size()));
                log.verdicts.push_back(outcome.verdict);
            }
        }
        for (std::size_t at = 0; at < rows.size(); ++at)
            for (const Id id : outcomes[at].pods)
                if (const LivePod& pod = m_cluster.pods[id]; outcomes[at].verdict.placed && pod.node == noRow)
                    log.pods[pod.row].verdict = rows[at];
    }
}

/// Cluster Autoscaler, for the pending pods that no pool takes.
void Provisioner::growGroups(const RoundResult& round) {
    Fleet& fleet = m_cluster.fleet();
    if (fleet.project.rangedGroups.empty())
        return;
    std::vector<WaitingPod> unplaced;
    for (const auto& [pod, refusals] : round.unplaced)
        if (m_cluster.pods[pod].node == noRow)
            unplaced.push_back({pod});
    const Id first = nextId(fleet.nodes);
    const std::vector<std::int64_t> sizes = fleet.groupSizes;
    const std::vector<Unavailable> shortages = m_launcher.shortages();
    std::vector<WaitingPod> shown = std::move(fleet.waiting);
    // A zone that turns out to be sold out is passed over, and the group grows elsewhere.
    for (bool soldOut = true; std::exchange(soldOut, false);) {
        while (fleet.nodes.size() > first)
            fleet.forgetLastNode();
        fleet.groupSizes = sizes;
        fleet.waiting = unplaced;
        growRangedGroups(fleet, m_cluster.control);
        for (Id id = first; id < fleet.nodes.size(); ++id) {
            FleetNode& node = fleet.nodes[id];
            while (!node.pods.empty())
                fleet.unbind(id, node.pods.back().pod);
            if (std::ranges::any_of(shortages, [&](const Unavailable& each) { return hits(each, node.planned); })) {
                m_launcher.avoid({node.planned.type->name, node.planned.zone, node.planned.capacityType});
                soldOut = true;
            }
        }
    }
    fleet.waiting = std::move(shown);
    const Id end = nextId(fleet.nodes);
    for (Id node = first; node < end; ++node)
        m_launcher.adoptGroupNode();
}

// The static controllers' Reconcile, and getDeprovisioningCandidates.
std::vector<int> Provisioner::sizeStaticPools() {
    std::vector<int> surplus;
    for (Id pool = 0; pool < m_cluster.fleet().cluster.pools.size(); ++pool) {
        const auto& wanted = m_cluster.fleet().cluster.pools[pool].spec().replicas;
        if (!wanted)
            continue;
        std::vector<int> members;
        std::int64_t leaving = 0;
        for (const int node : m_cluster.standing) {
            if (m_cluster.inFleet(node).pool == pool && m_cluster.nodes[node].leaving)
                ++leaving;
            else if (m_cluster.inFleet(node).pool == pool)
                members.push_back(node);
        }
        if (std::ssize(members) <= *wanted) {
            growStaticPool(pool, *wanted - std::ssize(members), leaving);
            continue;
        }
        std::ranges::stable_sort(members, std::greater(), [this](int node) {
            const std::vector<Id>& pods = m_cluster.nodes[node].pods;
            const bool guarded =
                std::ranges::any_of(pods, [this](Id pod) { return m_cluster.formOf(pod).spec->doNotDisrupt; });
            return std::tuple(m_cluster.nodes[node].joined, guarded, pods.size());
        });
        surplus.insert(surplus.end(), members.begin() + *wanted, members.end());
    }
    return surplus;
}

/// Nodes that are on their way out count against limits.nodes here (ReserveNodeCount).
void Provisioner::growStaticPool(Id pool, std::int64_t missing, std::int64_t leaving) {
    constexpr Millis afterShortage = 10'000;
    constexpr Millis afterRefusal = 180'000;
    Fleet& fleet = m_cluster.fleet();
    const std::string& name = fleet.cluster.pools[pool].spec().name;
    for (; missing > 0 && fleet.cluster.headroom[pool].nodes > leaving && !m_staticRetries.contains(name); --missing) {
        Claim claim = emptyClaimOf(fleet, pool);
        const Purchase bought = buy(fleet, claim, m_launcher.shortages());
        if (m_launcher.launch(claim, bought, {LaunchCause::Kind::StaticPool}) != noRow)
            continue;
        const Millis delay = bought.shortOf.empty() ? afterRefusal : afterShortage;
        m_staticRetries[name] = m_cluster.now() + delay;
        m_cluster.clock.after(delay, Timer::Kind::StaticRetry, 0);
    }
}

void Provisioner::retryStaticPools() {
    std::erase_if(m_staticRetries, [this](const auto& retry) { return retry.second <= m_cluster.now(); });
    m_cluster.revise();
}

} // namespace cutlist::simulate
