#include "simulate/consolidation.h"

#include "simulate/candidates.h"
#include "simulate/trial.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

using Method = ConsolidationStep::Method;
using Reason = Blocker::Reason;

constexpr std::size_t mostNodesAtOnce = 101;

class Consolidator {
public:
    Consolidator(Fleet& fleet, const Control& control) : m_fleet(fleet), m_control(control), m_candidates(fleet) {}

    /// Carries out the first action that any method finds.
    std::optional<ConsolidationStep> step() {
        std::vector<Id> empty;
        std::vector<Id> underused;
        const std::vector<std::string> notReady = m_candidates.notReady();
        for (const Id id : m_candidates.list()) {
            FleetNode& node = m_fleet.nodes[id];
            const bool allowed = node.pods.empty() || poolOf(id).consolidateUnderutilized;
            // This stands unless a trial gives a better reason.
            node.planned.blocker =
                allowed ? Blocker{Reason::PoolBudget, notReady[node.pool]} : Blocker{Reason::NotEmpty};
            if (allowed)
                (node.pods.empty() ? empty : underused).push_back(id);
        }
        if (Trial idle{withinBudgets(empty, "Empty")}; !idle.nodes.empty())
            return carryOut(m_fleet, std::move(idle), Method::Empty);
        if (auto trial = severalNodes(withinBudgets(underused, "Underutilized")))
            return start(std::move(*trial), Method::SeveralNodes, underused);
        if (auto trial = oneNode(underused))
            return start(std::move(*trial), Method::OneNode, underused);
        return std::nullopt;
    }

private:
    const NodePool& poolOf(Id node) const { return m_fleet.cluster.pools[m_fleet.nodes[node].pool].spec(); }

    /// The old nodes still count when their replacement is created. Karpenter finds a refused action again on each
    /// pass, and so never gets to another.
    std::optional<ConsolidationStep> start(Trial trial, Method method, const std::vector<Id>& candidates) {
        if (trial.round.claims.empty() || !m_fleet.overLimit(trial.round.claims.front().pool))
            return carryOut(m_fleet, std::move(trial), method);
        const std::string& pool = m_fleet.cluster.pools[trial.round.claims.front().pool].spec().name;
        const std::vector<std::int64_t> budgets = m_candidates.budgets("Underutilized");
        for (const Id id : candidates)
            if (FleetNode& node = m_fleet.nodes[id];
                node.planned.blocker.reason == Reason::PoolBudget && budgets[node.pool] > 0)
                node.planned.blocker = {Reason::PoolOverLimit, pool};
        return std::nullopt;
    }

    std::vector<Id> withinBudgets(const std::vector<Id>& candidates, std::string_view reason) const {
        std::vector<std::int64_t> left = m_candidates.budgets(reason);
        std::vector<Id> taken;
        for (const Id node : candidates)
            if (left[m_fleet.nodes[node].pool]-- > 0)
                taken.push_back(node);
        return taken;
    }

    /// Bisects for the longest run of the first candidates that can go together.
    std::optional<Trial> severalNodes(const std::vector<Id>& candidates) {
        std::optional<Trial> best;
        std::ptrdiff_t low = 1;
        auto high = static_cast<std::ptrdiff_t>(std::min(candidates.size(), mostNodesAtOnce)) - 1;
        while (low <= high) {
            const std::ptrdiff_t middle = (low + high) / 2;
            Trial trial = tryWithout(m_fleet, {candidates.begin(), candidates.begin() + middle + 1}, m_control);
            if (trial.succeeded()) {
                best = std::move(trial);
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return best;
    }

    std::optional<Trial> oneNode(const std::vector<Id>& candidates) {
        const std::vector<std::int64_t> budgets = m_candidates.budgets("Underutilized");
        std::vector<int> turnsTaken(budgets.size());
        std::vector<std::tuple<int, std::string_view, Id>> turns;
        for (const Id node : candidates)
            if (const Id pool = m_fleet.nodes[node].pool; budgets[pool] > 0)
                turns.emplace_back(turnsTaken[pool]++, poolOf(node).name, node);
        std::ranges::sort(turns);

        for (const auto& [turn, pool, node] : turns) {
            Trial trial = tryWithout(m_fleet, {node}, m_control);
            if (trial.succeeded())
                return trial;
            m_fleet.nodes[node].planned.blocker = std::move(trial.blocker);
        }
        return std::nullopt;
    }

    Fleet& m_fleet;
    const Control& m_control;
    Candidates m_candidates;
};

} // namespace

std::vector<ConsolidationStep> consolidate(Fleet& fleet, const Control& control) {
    for (const NodePool& pool : fleet.project.pools)
        if (std::ranges::any_of(pool.budgets, [](const NodeBudget& budget) { return !budget.schedule.empty(); }))
            fleet.findings.push_back(
                {Severity::Info, "scheduled-budget-inactive",
                 "NodePool " + pool.name + " is consolidated as outside its scheduled budgets' hours",
                 "remove the schedule to see the fleet within them", pool.origin.location});
    const Control quiet = control.quiet();
    Consolidator consolidator(fleet, quiet);
    std::vector<ConsolidationStep> steps;
    while (auto step = consolidator.step()) {
        steps.push_back(std::move(*step));
        control.report("Consolidating", std::ssize(steps), 0);
    }
    return steps;
}

} // namespace cutlist::simulate
