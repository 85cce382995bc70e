#include "simulate/planner.h"

#include "core/wording.h"
#include "schedule/index_cache.h"
#include "simulate/consolidation.h"
#include "simulate/provisioning.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

using namespace schedule;
using simulate::Fleet;

PlannedNode withPods(const Fleet& fleet, simulate::FleetNode& source) {
    const Vocabulary& words = fleet.cluster.words;
    PlannedNode node = std::move(source.planned);
    Amounts daemons = words.amounts(node.daemonRequests);
    for (const Shape* daemon : source.daemons)
        add(daemons, daemon->requests);
    node.daemonRequests = words.named(daemons);

    Amounts requests(daemons.size());
    node.pods.reserve(source.pods.size());
    for (Assigned& assigned : source.pods) {
        const simulate::FleetPod& pod = fleet.pods[assigned.pod];
        const Relaxation& relaxed = pod.shape->attempts[assigned.attempt].relaxed;
        add(requests, pod.shape->requests);
        const auto alike = std::find_if(node.pods.rbegin(), node.pods.rend(), [&](const Placement& other) {
            return other.workload == pod.workload && other.spec == pod.shape->spec && other.running == pod.running &&
                   other.relaxed == relaxed;
        });
        if (alike != node.pods.rend())
            ++alike->count;
        else
            node.pods.push_back(
                {pod.workload, pod.shape->spec, 1, pod.running, relaxed, std::move(assigned.passedOver)});
    }
    node.podRequests = words.named(requests);
    return node;
}

std::vector<PendingPods> pendingOf(const Fleet& fleet) {
    std::vector<simulate::WaitingPod> waiting = fleet.waiting;
    for (const Id pod : fleet.ignored)
        waiting.push_back({pod});
    std::ranges::sort(waiting, {},
                      [&](const auto& each) { return std::pair(fleet.pods[each.pod].workload, each.pod); });

    std::vector<PendingPods> pending;
    std::map<std::pair<int, const Shape*>, std::size_t> rows;
    for (const auto& [id, refusals] : waiting) {
        const simulate::FleetPod& pod = fleet.pods[id];
        const auto [row, isNew] = rows.try_emplace({pod.workload, pod.shape}, pending.size());
        if (isNew)
            pending.push_back({pod.workload, pod.shape->spec, 0, refusals ? *refusals : Refusals{}});
        ++pending[row->second].count;
    }
    return pending;
}

void noteUnpricedNodes(const Project& project, Plan& plan) {
    const auto unpriced = [](const PlannedNode& node) { return node.existing && node.listPrice == 0; };
    const auto first = std::ranges::find_if(plan.nodes, unpriced);
    if (first == plan.nodes.end())
        return;
    plan.findings.push_back(
        {Severity::Warning, "node-without-price",
         fmt::format("the catalog has no price for {}, such as {} ({}); the totals leave that out",
                     sayCount(std::ranges::count_if(plan.nodes, unpriced), "running node"), first->name,
                     first->type->name.empty() ? "no instance type label" : first->type->name),
         "check the region, or refresh the catalog",
         std::ranges::find(project.nodes, first->name, &RunningNode::name)->origin.location});
}

std::shared_ptr<const TypeList> listOf(const std::shared_ptr<const TypeIndex>& index) {
    return {index, &index->list()};
}

} // namespace

Planner::Planner(std::shared_ptr<const Catalog> catalog)
    : m_catalog(std::move(catalog)), m_cache(std::make_unique<IndexCache>(*m_catalog)) {}

Planner::~Planner() = default;

Plan Planner::plan(const Project& project, const PlanOptions& options, const Control& control) const {
    control.throwIfCancelled();
    Fleet fleet(project, simulate::demandOf(project, options.peak), *m_catalog, *m_cache, control);
    simulate::provision(fleet, options.oneByOne, control);

    Plan plan{.options = options, .rounds = fleet.rounds};
    if (options.consolidate)
        plan.steps = simulate::consolidate(fleet, control);
    plan.nodes.reserve(fleet.nodes.size());
    for (simulate::FleetNode& node : fleet.nodes) {
        control.throwIfCancelled();
        if (!node.removed)
            plan.nodes.push_back(withPods(fleet, node));
    }
    plan.pending = pendingOf(fleet);
    plan.findings = std::move(fleet.findings);
    noteUnpricedNodes(project, plan);
    return plan;
}

std::shared_ptr<const TypeList> Planner::types(const Scenario& scenario, const NodeClass& nodeClass) const {
    return listOf(m_cache->forNodeClass(scenario, nodeClass));
}

std::shared_ptr<const TypeList> Planner::types(const Project& project, const NodePool& pool) const {
    return listOf(m_cache->forPool(project, pool).index);
}

} // namespace cutlist
