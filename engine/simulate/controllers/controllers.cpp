#include "simulate/controllers/controllers.h"

#include "simulate/consolidation.h"
#include "simulate/controllers/daemon_sets.h"
#include "simulate/controllers/drift_replacement.h"
#include "simulate/controllers/gangs.h"
#include "simulate/controllers/scheduled_pods.h"
#include "simulate/controllers/spare_nodes.h"
#include "simulate/controllers/workload_controllers.h"
#include "simulate/outcome.h"
#include "simulate/provisioning.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

/// Of the steps that come before drift. They need no search, so they are always found afresh.
constexpr int passBeforeDrift = -1;

std::vector<PlannedNode> runningNodesOf(const Fleet& fleet) {
    std::vector<PlannedNode> nodes;
    if (fleet.project.isRunningCluster())
        for (const FleetNode& node : fleet.nodes)
            nodes.push_back(node.planned);
    return nodes;
}

} // namespace

/// All but Karpenter's provisioning and consolidation. Each member looks at the fleet as the one before left it.
struct Controllers::Others {
    Others(Fleet& fleet, const std::vector<PodRun>& demand, const Control& control)
        : running(runningNodesOf(fleet)), workloads(fleet, demand), scheduled(fleet, demand), gangs(fleet, demand),
          daemons(fleet), drift(fleet, control), preemptor(fleet, control) {}

    std::vector<PlannedNode> running;
    WorkloadControllers workloads;
    ScheduledPods scheduled;
    Gangs gangs;
    MissingDaemons daemons;
    DriftReplacement drift;
    Preemptor preemptor;
    std::vector<std::string> emptied;
};

Controllers::Controllers(Fleet& fleet, const std::vector<PodRun>& demand, const PlanOptions& options,
                         const Control& control)
    : m_fleet(fleet), m_options(options), m_control(control),
      m_others(fleet.project.scenario.bare ? nullptr : std::make_unique<Others>(fleet, demand, control)) {
    fleet.buffers.atPeak = options.peak;
}

Controllers::~Controllers() = default;

void Controllers::start() {
    if (m_others) {
        m_others->workloads.act();
        m_others->daemons.preempt(m_others->preemptor);
        m_others->preemptor.run();
    }
    provision(m_fleet, m_options.oneByOne, m_control);
    // NewMethods puts Emptiness before Drift, so a drifted node's pods cannot count on an empty node.
    if (m_others && m_options.consolidate && m_fleet.cluster.release.emptyBeforeDrift && m_others->drift.hasNodes())
        for (ConsolidationStep& step : deleteEmptyNodes(m_fleet, m_control))
            m_steps.emplace_back(std::move(step)).pass = passBeforeDrift;
    settle();
    if (m_options.consolidate)
        noteScheduledBudgets(m_fleet);
}

void Controllers::comeToRest(std::string_view lastNode) {
    start();
    // Consolidation may free what a stuck controller waits for.
    for (int pass = 0; m_options.consolidate; ++pass) {
        std::vector<ConsolidationStep> steps = consolidate(m_fleet, m_control, lastNode);
        for (ConsolidationStep& step : steps)
            m_steps.emplace_back(std::move(step)).pass = pass;
        if (steps.empty() || (!lastNode.empty() && std::ranges::count(m_steps.back().removed, lastNode) > 0) ||
            !settle())
            break;
    }
}

void Controllers::comeToRestBy(const std::vector<ConsolidationStep>& steps) {
    start();
    const Control quiet = m_control.quiet();
    for (auto step = steps.begin() + std::ssize(m_steps); step != steps.end(); ++step) {
        m_steps.emplace_back(repeat(m_fleet, *step, quiet)).pass = step->pass;
        if (step + 1 == steps.end() || step[1].pass != step->pass)
            settle();
    }
}

void Controllers::recover() {
    if (m_others) {
        m_others->preemptor.forgetFailures();
        m_others->preemptor.run();
    }
    provision(m_fleet, false, m_control);
    settle();
}

/// Returns whether anything changed.
bool Controllers::settle() {
    if (!m_others)
        return false;
    Others& others = *m_others;
    const Control quiet = m_control.quiet();
    const auto removeSpareNodes = [&] {
        const std::vector<std::string> emptied = removeEmptiedNodes(m_fleet);
        others.emptied.insert(others.emptied.end(), emptied.begin(), emptied.end());
        return !emptied.empty() || removeSurgeNodes(
                                       m_fleet, [&](Id pod) { return others.workloads.isSuccessor(pod); }, quiet);
    };
    const auto preemptAnew = [&] {
        others.preemptor.forgetFailures();
        return others.preemptor.run();
    };
    // Pods come and go in seconds, and nodes in minutes, so the slower act only when the quicker are done.
    bool changed = false;
    while (others.gangs.act() || others.workloads.act() || preemptAnew() || others.drift.act() || removeSpareNodes()) {
        m_control.throwIfCancelled();
        others.preemptor.run();
        placeWaiting(m_fleet, quiet);
        changed = true;
    }
    return changed;
}

Plan Controllers::finish() {
    Plan settled;
    if (m_others) {
        settled.pendingDaemons = m_others->daemons.finish();
        settled.drift = m_others->drift.finish();
        m_others->scheduled.place(m_others->preemptor, m_control.quiet());
        settled.rollouts = m_others->workloads.finish();
        settled.pending = m_others->gangs.finish();
    }
    Plan plan = planOf(m_fleet, m_control);
    plan.pending.insert(plan.pending.end(), settled.pending.begin(), settled.pending.end());
    std::ranges::stable_sort(plan.pending, {}, &PendingPods::workload);
    plan.options = m_options;
    plan.steps = std::move(m_steps);
    plan.pendingDaemons = std::move(settled.pendingDaemons);
    plan.drift = std::move(settled.drift);
    plan.rollouts = std::move(settled.rollouts);
    if (m_others) {
        plan.running = std::move(m_others->running);
        plan.preemptions = m_others->preemptor.record();
        plan.emptied = std::move(m_others->emptied);
    }
    return plan;
}

} // namespace cutlist::simulate
