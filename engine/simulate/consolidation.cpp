#include "simulate/consolidation.h"

#include "simulate/action_search.h"
#include "simulate/balance.h"
#include "simulate/candidates.h"
#include "simulate/provisioning.h"
#include "simulate/trial_screen.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>
#include <unordered_map>

namespace cutlist::simulate {
namespace {

using Method = ConsolidationStep::Method;
using Reason = Blocker::Reason;

/// Whether Karpenter may launch nodes after the action, for buffers or for the pods of nodes that it took for empty.
bool needsRounds(const Fleet& fleet, const Trial& trial, Method method) {
    const auto hasPods = [&](Id node) { return !fleet.nodes[node].pods.empty(); };
    return !fleet.project.buffers.empty() || (method == Method::Empty && std::ranges::any_of(trial.nodes, hasPods));
}

/// The action, and the launches that it leads to. They count against its saving.
ConsolidationStep carryThrough(Fleet& fleet, Trial trial, Method method, const Control& control) {
    const bool rounds = needsRounds(fleet, trial, method);
    ConsolidationStep step = carryOut(fleet, std::move(trial), method);
    const Id first = nextId(fleet.nodes);
    if (rounds)
        placeWaiting(fleet, control);
    for (Id id = first; id < fleet.nodes.size(); ++id) {
        const PlannedNode& node = fleet.nodes[id].planned;
        step.savingPerHour -= node.pricePerHour;
        if (step.replacement.empty())
            std::tie(step.replacement, step.replacementType) = std::tie(node.name, node.type->name);
    }
    return step;
}

/// The same for fleets that differ only in the names and order of their nodes and of alike pods.
std::uint64_t fingerprintOf(const Fleet& fleet) {
    const auto scramble = [](std::uint64_t value) { return (value ^ value >> 31) * 0x9e3779b97f4a7c15; };
    std::uint64_t sum = 0;
    for (const FleetNode& node : fleet.nodes) {
        if (node.removed)
            continue;
        const PlannedNode& planned = node.planned;
        std::uint64_t own = std::hash<std::string>()(planned.nodePool + ' ' + planned.type->name + ' ' + planned.zone) +
                            static_cast<std::uint64_t>(planned.capacityType);
        for (const schedule::Assigned& assigned : node.pods)
            own += scramble(scramble(std::hash<const void*>()(fleet.pods[assigned.pod].shape)));
        sum += scramble(scramble(own));
    }
    return sum;
}

class Consolidator {
public:
    Consolidator(Fleet& fleet, const Control& control)
        : m_fleet(fleet), m_control(control), m_candidates(fleet), m_screen(fleet) {}

    /// Controller.Reconcile: the first method that finds an action carries it out, and the next pass starts afresh.
    std::optional<ConsolidationStep> step() {
        std::vector<Id> underused = m_candidates.list();
        if (auto step = deleteEmpty(underused))
            return step;
        std::erase_if(underused, [this](Id node) { return m_fleet.isEmpty(node) || !policyAllows(node); });

        const std::vector<std::int64_t> budgets = m_candidates.budgets("Underutilized");
        m_screen.update();
        const std::vector<Id> turns = inTurns(m_fleet, underused, budgets);
        Balance balance(m_fleet);
        const TryNodes screened = [&](std::span<const Id> nodes) { return attempt(nodes, balance); };
        std::optional<Trial> trial = findSeveralNodes(withinBudgets(m_fleet, underused, budgets), screened);
        if (!trial)
            trial = findOneNode(turns, screened);
        if (trial && !isRefused(*trial)) {
            const Method method = trial->nodes.size() > 1 ? Method::SeveralNodes : Method::OneNode;
            return act(std::move(*trial), method);
        }
        giveBlockers(turns, trial);
        return std::nullopt;
    }

    std::optional<ConsolidationStep> deleteEmpty() { return deleteEmpty(m_candidates.list()); }

private:
    /// Emptiness.ComputeCommands needs no trial, as it finds no pod a place.
    std::optional<ConsolidationStep> deleteEmpty(const std::vector<Id>& candidates) {
        std::vector<Id> empty;
        std::ranges::copy_if(candidates, std::back_inserter(empty), [this](Id node) { return m_fleet.isEmpty(node); });
        Trial idle{empty.empty() ? empty : withinBudgets(m_fleet, empty, m_candidates.budgets("Empty"))};
        return idle.nodes.empty() ? std::nullopt : std::optional(act(std::move(idle), Method::Empty));
    }

    const NodePool& specOf(Id pool) const { return m_fleet.cluster.pools[pool].spec(); }

    /// consolidation.ShouldDisrupt leaves the nodes of a WhenEmpty pool to Emptiness.
    bool policyAllows(Id node) const {
        return m_fleet.isEmpty(node) || specOf(m_fleet.nodes[node].pool).consolidateUnderutilized;
    }

    /// When the fleet comes back to what it has been, Karpenter would go round for ever. The new nodes then stay.
    ConsolidationStep act(Trial trial, Method method) {
        if (!needsRounds(m_fleet, trial, method))
            return carryOut(m_fleet, std::move(trial), method);
        m_fleets.insert(fingerprintOf(m_fleet));
        const Id first = nextId(m_fleet.nodes);
        ConsolidationStep step = carryThrough(m_fleet, std::move(trial), method, m_control);
        if (m_fleets.contains(fingerprintOf(m_fleet)))
            for (Id node = first; node < m_fleet.nodes.size(); ++node)
                m_fleet.nodes[node].endless = true;
        return step;
    }

    /// Provisioner.Create: the old nodes still count against the limits when their replacement is created. Karpenter
    /// finds a refused action again on each pass, and so never gets to another.
    bool isRefused(const Trial& trial) const {
        return !trial.round.claims.empty() && m_fleet.overLimit(trial.round.claims.front().pool);
    }

    std::optional<Trial> attempt(std::span<const Id> nodes, Balance& balance) {
        if (balance.refusesAny(nodes) || (m_screen.mustFail(nodes) && !passesNow(nodes, balance)))
            return std::nullopt;
        Trial trial = tryWithout(m_fleet, {nodes.begin(), nodes.end()}, m_control);
        if (trial.succeeded())
            return trial;
        if (nodes.size() == 1) {
            m_screen.noteFailure(nodes.front());
            m_unbalanced.erase(nodes.front());
            if (trial.blocker.reason == Reason::Unbalanced)
                m_unbalanced[nodes.front()] = trial.saving;
        }
        return std::nullopt;
    }

    /// A trial that would go as before saves as much as before, but its pool's totals move with every action.
    bool passesNow(std::span<const Id> nodes, Balance& balance) const {
        const auto earlier = nodes.size() == 1 ? m_unbalanced.find(nodes.front()) : m_unbalanced.end();
        return earlier != m_unbalanced.end() && !balance.refusal(nodes, earlier->second);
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
                    policyAllows(id) ? Blocker{Reason::PoolBudget, notReady[node.pool]} : Blocker{Reason::NotEmpty};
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
    std::unordered_map<Id, double> m_unbalanced; ///< The saving of each node whose last trial Balanced refused.
    std::set<std::uint64_t> m_fleets;            ///< Fingerprints.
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

std::vector<ConsolidationStep> deleteEmptyNodes(Fleet& fleet, const Control& control) {
    const Control quiet = control.quiet();
    Consolidator consolidator(fleet, quiet);
    std::vector<ConsolidationStep> steps;
    while (auto step = consolidator.deleteEmpty())
        steps.push_back(std::move(*step));
    return steps;
}

ConsolidationStep repeat(Fleet& fleet, const ConsolidationStep& step, const Control& control) {
    if (std::ranges::all_of(step.nodeIds, [&](Id id) { return id < fleet.nodes.size() && !fleet.nodes[id].removed; }))
        if (Trial trial = step.method == Method::Empty ? Trial{step.nodeIds} : tryWithout(fleet, step.nodeIds, control);
            trial.succeeded())
            return carryThrough(fleet, std::move(trial), step.method, control);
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
