#include "simulate/pod_budgets.h"

#include "model/count_or_percent.h"

#include <algorithm>
#include <limits>

namespace cutlist::simulate {

using namespace schedule;

namespace {

// Karpenter reads a budget's status. Without one, this is what Kubernetes' disruption controller would write there.
std::int64_t evictionsAllowed(const DisruptionBudget& budget, std::int64_t healthy, std::int64_t expected) {
    return budget.disruptionsAllowed.value_or(healthy - podsRequired(budget, expected));
}

} // namespace

std::int64_t podsRequired(const DisruptionBudget& budget, std::int64_t expected) {
    if (!budget.maxUnavailable.empty())
        return expected - scaledCount(budget.maxUnavailable, expected, Rounding::Up);
    return scaledCount(budget.minAvailable, expected, Rounding::Up);
}

bool neverAllowsEviction(const DisruptionBudget& budget) {
    return budget.maxUnavailable == "0" || budget.maxUnavailable == "0%" || budget.minAvailable == "100%";
}

const Taint& disruptedTaint() {
    static const Taint taint{"karpenter.sh/disrupted", "", "NoSchedule"};
    return taint;
}

PodBudgets::PodBudgets(const Fleet& fleet) : m_fleet(fleet), m_tallies(fleet.project.disruptionBudgets.size()) {
    for (Id budget = 0; budget < m_tallies.size(); ++budget)
        file(budget);
}

/// Files it under the demanded label that has the fewest so far, since charts give many selectors one label in common.
void PodBudgets::file(Id id) {
    const DisruptionBudget& budget = m_fleet.project.disruptionBudgets[id];
    const Requirement* rarest = nullptr;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const Requirement& requirement : budget.selector.requirements) {
        if (requirement.op != Operator::In || requirement.values.size() != 1)
            continue;
        if (const std::size_t filed = m_byLabel[{budget.ns, requirement.key, requirement.values.front()}].size();
            filed < fewest) {
            fewest = filed;
            rarest = &requirement;
        }
    }
    m_byLabel[rarest ? Place(budget.ns, rarest->key, rarest->values.front()) : Place(budget.ns, "", "")].push_back(id);
}

const std::vector<Id>& PodBudgets::covering(const Shape& shape) {
    const auto [entry, isNew] = m_covering.try_emplace(&shape);
    std::vector<Id>& found = entry->second;
    if (!isNew)
        return found;
    const PodSpec& spec = *shape.spec;
    const auto consider = [&](std::string_view key, std::string_view value) {
        if (const auto filed = m_byLabel.find({spec.ns, key, value}); filed != m_byLabel.end())
            for (const Id budget : filed->second)
                if (m_fleet.project.disruptionBudgets[budget].selector.matches(spec.labels))
                    found.push_back(budget);
    };
    consider("", "");
    for (const auto& [key, value] : spec.labels)
        if (!key.empty() || !value.empty())
            consider(key, value);
    std::ranges::sort(found);
    return found;
}

bool PodBudgets::guards(const Shape& shape) {
    return std::ranges::any_of(covering(shape), [&](Id budget) { return m_tallies[budget].exhausted; });
}

bool PodBudgets::refresh() {
    if (m_tallies.empty())
        return false;
    if (m_fleet.live) {
        bool changed = false;
        for (Id id = 0; id < m_tallies.size(); ++id) {
            const bool exhausted = m_fleet.live->evictionsAllowed[id] <= 0;
            changed = std::exchange(m_tallies[id].exhausted, exhausted) != exhausted || changed;
        }
        return changed;
    }
    std::vector<Id> budgets;
    const auto note = [&](const Shape& shape) {
        const std::vector<Id>& own = covering(shape);
        budgets.insert(budgets.end(), own.begin(), own.end());
    };
    for (; m_onNodes.size() > m_fleet.nodes.size(); m_onNodes.pop_back())
        recount(m_onNodes.back().budgets, {}, &Tally::healthy);
    m_onNodes.resize(m_fleet.nodes.size());
    for (Id id = 0; id < m_onNodes.size(); ++id) {
        const FleetNode& node = m_fleet.nodes[id];
        if (std::exchange(m_onNodes[id].revision, node.revision) == node.revision)
            continue;
        if (!node.removed)
            m_fleet.forEachShapeOn(node, note);
        recount(m_onNodes[id].budgets, std::exchange(budgets, {}), &Tally::healthy);
    }
    for (const WaitingPod& waiting : m_fleet.waiting)
        note(*m_fleet.pods[waiting.pod].shape);
    for (const Id pod : m_fleet.ignored)
        note(*m_fleet.pods[pod].shape);
    recount(m_unbound, std::move(budgets), &Tally::pending);

    bool changed = false;
    for (Id id = 0; id < m_tallies.size(); ++id) {
        if (Tally& tally = m_tallies[id]; std::exchange(tally.stale, false)) {
            const DisruptionBudget& budget = m_fleet.project.disruptionBudgets[id];
            const bool exhausted = evictionsAllowed(budget, tally.healthy, tally.healthy + tally.pending) <= 0;
            changed = std::exchange(tally.exhausted, exhausted) != exhausted || changed;
        }
    }
    return changed;
}

void PodBudgets::recount(std::vector<Id>& counted, std::vector<Id> now, std::int64_t Tally::*sum) {
    const auto count = [&](int change) {
        for (const Id budget : counted) {
            m_tallies[budget].*sum += change;
            m_tallies[budget].stale = true;
        }
    };
    count(-1);
    counted = std::move(now);
    count(1);
}

} // namespace cutlist::simulate
