#include "simulate/consolidation.h"

#include "model/karpenter_rules.h"
#include "simulate/candidates.h"
#include "simulate/trial.h"
#include "simulate/trial_screen.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace cutlist::simulate {
namespace {

using Method = ConsolidationStep::Method;
using Reason = Blocker::Reason;

class Consolidator {
public:
    Consolidator(Fleet& fleet, const Control& control)
        : m_fleet(fleet), m_control(control), m_candidates(fleet), m_screen(fleet),
          m_byName(fleet.cluster.pools.size()) {
        std::iota(m_byName.begin(), m_byName.end(), Id{0});
        std::ranges::sort(m_byName, {}, [&](Id pool) { return std::string_view(specOf(pool).name); });
    }

    /// Controller.Reconcile: the first method that finds an action carries it out, and the next pass starts afresh.
    std::optional<ConsolidationStep> step() {
        std::vector<Id> empty;
        std::vector<Id> underused;
        for (const Id id : m_candidates.list())
            if (const FleetNode& node = m_fleet.nodes[id]; policyAllows(node))
                (node.pods.empty() ? empty : underused).push_back(id);
        // Emptiness.ComputeCommands needs no trial, as no pod moves.
        if (Trial idle{withinBudgets(empty, m_candidates.budgets("Empty"))}; !idle.nodes.empty())
            return carryOut(m_fleet, std::move(idle), Method::Empty);

        m_budgets = m_candidates.budgets("Underutilized");
        m_screen.update();
        const std::vector<Id> turns = inTurns(underused);
        std::optional<Trial> trial = severalNodes(withinBudgets(underused, m_budgets));
        if (!trial)
            trial = oneNode(turns);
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

    /// Each method's ComputeCommands spends the budgets in order, so that the least disruptive nodes get them.
    std::vector<Id> withinBudgets(const std::vector<Id>& candidates, std::vector<std::int64_t> left) const {
        std::vector<Id> taken;
        for (const Id node : candidates)
            if (left[m_fleet.nodes[node].pool]-- > 0)
                taken.push_back(node);
        return taken;
    }

    /// SingleNodeConsolidation.shuffleCandidates: pools take turns, so that a large one cannot starve the others.
    /// Karpenter leaves their order to chance; here it is by name.
    std::vector<Id> inTurns(const std::vector<Id>& candidates) const {
        std::vector<std::vector<Id>> byPool(m_budgets.size());
        for (const Id node : candidates)
            if (const Id pool = m_fleet.nodes[node].pool; m_budgets[pool] > 0)
                byPool[pool].push_back(node);
        std::vector<Id> turns;
        std::vector<Id> pools = m_byName;
        for (std::size_t turn = 0; !pools.empty(); ++turn) {
            std::erase_if(pools, [&](Id pool) { return turn >= byPool[pool].size(); });
            for (const Id pool : pools)
                turns.push_back(byPool[pool][turn]);
        }
        return turns;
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

    /// firstNConsolidationOption bisects for the longest run of the first candidates that can go together, since
    /// there are too many sets to try.
    std::optional<Trial> severalNodes(const std::vector<Id>& candidates) {
        std::optional<Trial> best;
        std::ptrdiff_t low = 1;
        auto high = static_cast<std::ptrdiff_t>(std::min(candidates.size(), KarpenterRules::mostNodesAtOnce)) - 1;
        while (low <= high) {
            const std::ptrdiff_t middle = (low + high) / 2;
            if (auto trial = attempt({candidates.begin(), candidates.begin() + middle + 1})) {
                best = std::move(trial);
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return best;
    }

    /// SingleNodeConsolidation.ComputeCommands takes the first that works, not the one that saves most.
    std::optional<Trial> oneNode(const std::vector<Id>& turns) {
        for (const Id& node : turns)
            if (auto trial = attempt({&node, 1}))
                return trial;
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
    std::vector<Id> m_byName;            ///< The pools.
    std::vector<std::int64_t> m_budgets; ///< For underused nodes, in this step.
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
