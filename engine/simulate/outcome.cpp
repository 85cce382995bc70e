#include "simulate/outcome.h"

#include "core/wording.h"
#include "simulate/buffers.h"
#include "simulate/device_pods.h"
#include "simulate/quirks.h"

#include <fmt/core.h>

namespace cutlist::simulate {
namespace {

using namespace schedule;

PlannedNode withPods(const Fleet& fleet, FleetNode& source) {
    const Vocabulary& words = fleet.cluster.words;
    PlannedNode node = std::move(source.planned);
    Amounts daemons = words.amounts(node.daemonRequests);
    for (const Shape* daemon : source.daemons)
        add(daemons, daemon->requests);
    node.daemonRequests = words.named(daemons);

    Amounts requests(daemons.size());
    node.pods.reserve(source.pods.size());
    for (Assigned& assigned : source.pods) {
        const FleetPod& pod = fleet.pods[assigned.pod];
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
    if (fleet.cluster.devices)
        describeDevices(fleet, static_cast<Id>(&source - fleet.nodes.data()), node);
    return node;
}

std::vector<PendingPods> pendingOf(const Fleet& fleet) {
    std::vector<WaitingPod> waiting = fleet.waiting;
    for (const Id pod : fleet.ignored)
        waiting.push_back({pod});
    std::ranges::sort(waiting, {},
                      [&](const auto& each) { return std::pair(fleet.pods[each.pod].workload, each.pod); });

    std::vector<PendingPods> pending;
    std::map<std::pair<int, const Shape*>, std::size_t> rows;
    for (const auto& [id, refusals] : waiting) {
        const FleetPod& pod = fleet.pods[id];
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
    // A node that a ranged group gained is not among the project's.
    const auto source = std::ranges::find(project.nodes, first->name, &RunningNode::name);
    plan.findings.push_back(
        {Severity::Warning, "node-without-price",
         fmt::format("the catalog has no price for {}, such as {} ({}); the totals leave that out",
                     sayCount(std::ranges::count_if(plan.nodes, unpriced), "running node"), first->name,
                     first->type->name.empty() ? "no instance type label" : first->type->name),
         "check the region, or refresh the catalog",
         source == project.nodes.end() ? Location() : source->origin.location});
}

} // namespace

Plan planOf(Fleet& fleet, const Control& control) {
    noteQuirks(fleet);
    if (fleet.cluster.devices)
        noteDeviceTrouble(fleet);
    Plan plan{.pending = pendingOf(fleet), .rounds = fleet.rounds, .findings = std::move(fleet.findings)};
    plan.buffers = bufferRoomsOf(fleet);
    plan.nodes.reserve(fleet.nodes.size());
    for (FleetNode& node : fleet.nodes) {
        control.throwIfCancelled();
        if (!node.removed)
            plan.nodes.push_back(withPods(fleet, node));
    }
    noteUnpricedNodes(fleet.project, plan);
    return plan;
}

} // namespace cutlist::simulate
