#include "simulate/consolidation.h"

#include "simulate/action_search.h"
#include "simulate/candidates.h"
#include "simulate/trial_screen.h"

#include <algorithm>
#include <stdexcept>

namespace cutlist::simulate {
namespace {

using Method = ConsolidationStep::Method;
using Reason = Blocker::Reason;

class Consolidator {
public:
    Consolidator(Fleet& fleet, const Control& control)
        : m_fleet(fleet), m_control(control), m_candidates(fleet), m_screen(fleet) {}

    /// Controller.Reconcile: the first method that finds an action carries it out, and the next pass starts afresh.
    std::optional<ConsolidationStep> step() {
        std::vector<Id> empty;
        std::vector<Id> underused;
        for (const Id id : m_candidates.list())
            if (const FleetNode& node = m_fleet.nodes[id]; policyAllows(node))
                (node.pods.empty() ? empty : underused).push_back(id);
        // Emptiness.ComputeCommands needs no trial, as no pod moves.
        if (Trial idle{withinBudgets(m_fleet, empty, m_candidates.budgets("Empty"))}; !idle.nodes.empty())
            return carryOut(m_fleet, std::move(idle), Method::Empty);

        const std::vector<std::int64_t> budgets = m_candidates.budgets("Underutilized");
        m_screen.update();
        const std::vector<Id> turns = inTurns(m_fleet, underused, budgets);
        const TryNodes screened = [this](std::span<const Id> nodes) { return attempt(nodes); };
        std::optional<Trial> trial = findSeveralNodes(withinBudgets(m_fleet, underused, budgets), screened);
        if (!trial)
            trial = findOneNode(turns, screened);
        if (trial && !isRefused(*trial)) {
            const Method method = trial->nodes.size() > 1 ? Method::SeveralNodes : Method::OneNode;
            return carryOut(m_fleet, std::move(*trial), method);
        }
        giveBlockers(turns, trial);
        return std::nullopt;
    }

private:
    const NodePool& specOf(Id pool) const { return m_fleet.cluster.pools[pool].spec(); }

    /// consolidation.ShouldDisrupt leaves the nodes of a WhenEmpty pool to Emptiness.
    bool policyAllows(const FleetNode& node) const {
        return node.pods.empty() || specOf(node.pool).consolidateUnderutilized;
    }

    /// Provisioner.Create: the old nodes still count against the limits when their replacement is created. Karpenter
    /// finds a refused action again on each pass, and so never gets to another.
    bool isRefused(const Trial& trial) const {
        return !trial.round.claims.empty() && m_fleet.overLimit(trial.round.claims.front().pool);
    }

    std::optional<Trial> attempt(std::span<const Id> nodes) {
        if (m_screen.mustFail(nodes))
            return std::nullopt;
        Trial trial = tryWithout(m_fleet, {nodes.begin(), nodes.end()}, m_control);
        if (trial.succeeded())
            return trial;
        if (nodes.size() == 1)
            m_screen.noteFailure(nodes.front());
        return std::nullopt;
    }

    /// The screen knows that a trial fails, but not why. So the last pass runs each for its reason.
    void giveBlockers(const std::vector<Id>& turns, const std::optional<Trial>& refused) {
        const std::vector<std::string> notReady = m_candidates.notReady();
        for (Id id = 0; id < m_fleet.nodes.size(); ++id) {
            FleetNode& node = m_fleet.nodes[id];
            if (node.removed)
                continue;
            node.planned.blocker = m_candidates.blockerOf(id);
            if (node.planned.blocker.reason == Reason::None)
                node.planned.blocker =
                    policyAllows(node) ? Blocker{Reason::PoolBudget, notReady[node.pool]} : Blocker{Reason::NotEmpty};
        }
        bool reached = true;
        for (const Id node : turns) {
            if (refused && (refused->nodes.size() > 1 || refused->nodes.front() == node))
                reached = false;
            m_fleet.nodes[node].planned.blocker =
                refused && !reached ? Blocker{Reason::PoolOverLimit, specOf(refused->round.claims.front().pool).name}
                                    : tryWithout(m_fleet, {node}, m_control).blocker;
        }
    }

    Fleet& m_fleet;
    const Control& m_control;
    Candidates m_candidates;
    TrialScreen m_screen;
};

} // namespace

std::vector<ConsolidationStep> consolidate(Fleet& fleet, const Control& control, std::string_view lastNode) {
    const Control quiet = control.quiet();
    Consolidator consolidator(fleet, quiet);
    std::vector<ConsolidationStep> steps;
    while (auto step = consolidator.step()) {
        steps.push_back(std::move(*step));
        control.report("Consolidating", std::ssize(steps), 0);
        if (!lastNode.empty() && std::ranges::count(steps.back().removed, lastNode) > 0)
            break;
    }
    return steps;
}

ConsolidationStep repeat(Fleet& fleet, const ConsolidationStep& step, const Control& control) {
    if (std::ranges::all_of(step.nodeIds, [&](Id id) { return id < fleet.nodes.size() && !fleet.nodes[id].removed; }))
        if (Trial trial = step.method == Method::Empty ? Trial{step.nodeIds} : tryWithout(fleet, step.nodeIds, control);
            trial.succeeded())
            return carryOut(fleet, std::move(trial), step.method);
    throw std::invalid_argument("the plan was not made from this project");
}

void noteScheduledBudgets(Fleet& fleet) {
    for (const NodePool& pool : fleet.project.pools)
        if (std::ranges::any_of(pool.budgets, [](const NodeBudget& budget) { return !budget.schedule.empty(); }))
            fleet.findings.push_back(
                {Severity::Info, "scheduled-budget-inactive",
                 "NodePool " + pool.name + " is consolidated as outside its scheduled budgets' hours",
                 "remove the schedule to see the fleet within them", pool.origin.location});
}

} // namespace cutlist::simulate
