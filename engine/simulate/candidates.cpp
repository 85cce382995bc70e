#include "simulate/candidates.h"

#include "core/text.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

using namespace schedule;
using Reason = Blocker::Reason;

/// "3", or "10%" of `whole` rounded up.
std::int64_t scaled(std::string_view text, std::int64_t whole) {
    const bool percent = text.ends_with('%');
    text.remove_suffix(percent ? 1 : 0);
    const std::int64_t number = std::clamp<std::int64_t>(parseInteger(text).value_or(0), 0, maxPods);
    return percent ? (number * whole + 99) / 100 : number;
}

std::int64_t evictionsAllowed(const DisruptionBudget& budget, std::int64_t healthy, std::int64_t expected) {
    if (budget.disruptionsAllowed)
        return *budget.disruptionsAllowed;
    if (!budget.maxUnavailable.empty())
        return healthy - (expected - scaled(budget.maxUnavailable, expected));
    return healthy - scaled(budget.minAvailable, expected);
}

// ValidateNodeDisruptable
Reason ownBlocker(const FleetNode& node) {
    if (node.pool == noId)
        return Reason::NotOwned;
    if (!node.initialized)
        return Reason::NotInitialized;
    return node.doNotDisrupt ? Reason::NodeAnnotation : Reason::None;
}

bool countsInBudgets(const FleetNode& node) {
    return !node.removed && node.pool != noId && node.initialized;
}

} // namespace

const Candidates::PodFacts& Candidates::factsOf(const Shape& shape) {
    const auto [entry, isNew] = m_facts.try_emplace(&shape);
    if (isNew) {
        const PodSpec& spec = *shape.spec;
        const double cost =
            1 + static_cast<double>(spec.deletionCost) / (1 << 27) + static_cast<double>(spec.priority) / (1 << 25);
        entry->second.disruptionCost = std::clamp(cost, -10.0, 10.0);
        entry->second.evicted = !tolerates(spec.tolerations, {"karpenter.sh/disrupted", "", "NoSchedule"});
        const std::vector<DisruptionBudget>& budgets = m_fleet.project.disruptionBudgets;
        for (Id budget = 0; budget < budgets.size(); ++budget)
            if (budgets[budget].ns == spec.ns && budgets[budget].selector.matches(spec.labels))
                entry->second.budgets.push_back(budget);
    }
    return entry->second;
}

void Candidates::refresh() {
    const std::vector<DisruptionBudget>& budgets = m_fleet.project.disruptionBudgets;
    std::vector<std::int64_t> healthy(budgets.size());
    std::vector<std::int64_t> pending(budgets.size());
    const auto count = [&](const Shape& shape, std::vector<std::int64_t>& counts) {
        for (const Id budget : factsOf(shape).budgets)
            ++counts[budget];
    };
    if (!std::ranges::all_of(budgets, [](const auto& budget) { return budget.disruptionsAllowed.has_value(); })) {
        for (const FleetNode& node : m_fleet.nodes) {
            if (node.removed)
                continue;
            for (const Shape* daemon : node.daemons)
                count(*daemon, healthy);
            for (const Assigned& assigned : node.pods)
                count(*m_fleet.pods[assigned.pod].shape, healthy);
        }
        for (const WaitingPod& waiting : m_fleet.waiting)
            count(*m_fleet.pods[waiting.pod].shape, pending);
        for (const Id pod : m_fleet.ignored)
            count(*m_fleet.pods[pod].shape, pending);
    }
    m_exhausted.clear();
    for (std::size_t budget = 0; budget < budgets.size(); ++budget)
        m_exhausted.push_back(evictionsAllowed(budgets[budget], healthy[budget], healthy[budget] + pending[budget]) <=
                              0);
}

bool Candidates::guarded(const Shape& shape) {
    return std::ranges::any_of(factsOf(shape).budgets, [&](Id budget) { return m_exhausted[budget]; });
}

Blocker Candidates::driftBlockerOf(Id id) {
    const FleetNode& node = m_fleet.nodes[id];
    if (const Reason reason = ownBlocker(node); reason != Reason::None)
        return {reason};
    double cost = 0;
    return m_fleet.cluster.pools[node.pool].spec().terminationGracePeriod.empty() ? blockingPod(node, cost) : Blocker{};
}

Blocker Candidates::blockerOf(const FleetNode& node, double& cost) {
    if (node.pool != noId) {
        const NodePool& pool = m_fleet.cluster.pools[node.pool].spec();
        if (pool.replicas)
            return {Reason::StaticPool};
        if (pool.consolidateAfter == "Never")
            return {Reason::Never};
    }
    const Reason reason = ownBlocker(node);
    return reason == Reason::None ? blockingPod(node, cost) : Blocker{reason};
}

// ValidatePodsDisruptable. The API refuses to evict a pod that two budgets cover.
Blocker Candidates::blockingPod(const FleetNode& node, double& cost) {
    Blocker blocker;
    const auto inspect = [&](const Shape& shape, std::string_view workload) {
        const PodFacts& facts = factsOf(shape);
        cost += facts.disruptionCost;
        if (shape.spec->doNotDisrupt) {
            blocker = {Reason::PodAnnotation, std::string(workload)};
        } else if (facts.evicted && (facts.budgets.size() > 1 || guarded(shape))) {
            const DisruptionBudget& budget = m_fleet.project.disruptionBudgets[facts.budgets.front()];
            blocker = {Reason::DisruptionBudget, budget.ns + "/" + budget.origin.id.name};
        }
    };
    for (const Shape* daemon : node.daemons)
        inspect(*daemon, "a DaemonSet");
    for (const Assigned& assigned : node.pods) {
        const FleetPod& pod = m_fleet.pods[assigned.pod];
        inspect(*pod.shape, m_fleet.project.workloads[static_cast<std::size_t>(pod.workload)].name);
    }
    return blocker;
}

std::vector<Id> Candidates::list() {
    refresh();
    std::vector<Id> candidates;
    std::vector<double> costs(m_fleet.nodes.size());
    for (Id id = 0; id < m_fleet.nodes.size(); ++id) {
        FleetNode& node = m_fleet.nodes[id];
        if (node.removed)
            continue;
        node.planned.blocker = blockerOf(node, costs[id]);
        if (node.planned.blocker.reason == Reason::None)
            candidates.push_back(id);
    }
    std::ranges::stable_sort(candidates, {}, [&](Id id) { return costs[id]; });
    return candidates;
}

// BuildDisruptionBudgetMapping
std::vector<std::int64_t> Candidates::budgets(std::string_view reason) const {
    std::vector<std::int64_t> sizes(m_fleet.cluster.pools.size());
    std::vector<std::int64_t> down(sizes.size());
    for (const FleetNode& node : m_fleet.nodes) {
        if (countsInBudgets(node)) {
            ++sizes[node.pool];
            down[node.pool] += node.ready ? 0 : 1;
        }
    }
    std::vector<std::int64_t> allowed = sizes;
    for (std::size_t pool = 0; pool < allowed.size(); ++pool)
        for (const NodeBudget& budget : m_fleet.cluster.pools[pool].spec().budgets)
            if (budget.schedule.empty() && (budget.reasons.empty() || std::ranges::count(budget.reasons, reason) > 0))
                allowed[pool] =
                    std::clamp<std::int64_t>(scaled(budget.nodes, sizes[pool]) - down[pool], 0, allowed[pool]);
    return allowed;
}

std::vector<std::string> Candidates::notReady() const {
    std::vector<std::string> names(m_fleet.cluster.pools.size());
    for (const FleetNode& node : m_fleet.nodes)
        if (countsInBudgets(node) && !node.ready && names[node.pool].empty())
            names[node.pool] = node.planned.name;
    return names;
}

} // namespace cutlist::simulate
