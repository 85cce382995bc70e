#include "core/wording.h"
#include "formats/reading/content.h"
#include "formats/reading/scaling.h"
#include "formats/reading/steps.h"
#include "model/timeline_spec.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

/// KEDA makes an HPA of its own for its target, and a dump has both.
std::map<ObjectId, const Autoscaler*> autoscalersByTarget(Reading& reading) {
    std::map<ObjectId, const Autoscaler*> byTarget;
    for (const auto& [id, autoscaler] : reading.state<Autoscalers>().byId)
        if (const Autoscaler*& known = byTarget[autoscaler.target]; !known || id.kind == "ScaledObject")
            known = &autoscaler;
    return byTarget;
}

void keepRunningCount(Workload& workload, const UnstatedReplicas& unstated) {
    if (!unstated.workloads.contains(workload.origin.id))
        return;
    if (const auto live = unstated.live.find(workload.origin.id); live != unstated.live.end())
        workload.replicas = live->second;
    else if (!workload.pods.empty())
        workload.replicas = std::ssize(workload.pods);
}

std::int64_t withinBounds(std::int64_t replicas, const Autoscaler& autoscaler) {
    return replicas == autoscaler.resting ? replicas : std::min(std::max(replicas, autoscaler.least), autoscaler.most);
}

void followWindows(Workload& workload, const Autoscaler& autoscaler) {
    // A count that a window asks for was set by that window, and not by the load.
    if (autoscaler.onlyWindows || std::ranges::count(autoscaler.windows, workload.replicas, &ReplicaWindows::replicas))
        workload.replicas = autoscaler.resting.value_or(autoscaler.least);
    workload.shifts = shiftsAbove(workload.replicas, autoscaler.windows);
    for (const ReplicaWindows& windows : autoscaler.windows)
        workload.replicas = std::max(workload.replicas, windows.replicas);
}

void holdBounds(Workload& workload, const Autoscaler& autoscaler, Findings& findings) {
    const std::int64_t stated = workload.replicas;
    if (autoscaler.paused) {
        workload.replicas = autoscaler.pausedAt.value_or(stated);
        workload.peakReplicas.reset();
    } else {
        workload.replicas = withinBounds(stated, autoscaler);
        followWindows(workload, autoscaler);
    }
    const ObjectId& id = autoscaler.origin.id;
    if (!workload.shifts.empty())
        findings.push_back(
            {Severity::Info, "replicas-scheduled",
             fmt::format("{} {} gives {} up to {} for {:.0f} hours a month, and {} otherwise", id.kind, id.name,
                         workload.name, sayCount(workload.replicas, "replica"),
                         workload.shifts.front().timetable.hoursPerMonth(), workload.shifts.front().firstReplica),
             "state a count under the Scenario's replicas to plan it otherwise", autoscaler.origin.location,
             workload.name});
    else if (workload.replicas != stated)
        findings.push_back({Severity::Info, "replicas-autoscaled",
                            fmt::format("{} {} holds {} at {}, in place of its own {}", id.kind, id.name, workload.name,
                                        sayCount(workload.replicas, "replica"), stated),
                            "state a count under the Scenario's replicas to plan it otherwise",
                            autoscaler.origin.location, workload.name});
}

} // namespace

std::int64_t readReplicas(const Object& object, Reading& reading) {
    UnstatedReplicas& unstated = reading.state<UnstatedReplicas>();
    const auto replicas = object["spec"]["replicas"].count();
    if (!replicas) {
        unstated.workloads.insert(object.origin.id);
        return 1;
    }
    unstated.workloads.erase(object.origin.id);
    if (isFromCluster(object.root.value()))
        unstated.live[object.origin.id] = *replicas;
    return *replicas;
}

void applyAutoscalers(Reading& reading) {
    Project& project = reading.project;
    auto byTarget = autoscalersByTarget(reading);
    const auto timeline = std::make_shared<TimelineSpec>(reading.state<TimelineSpec>());
    project.timeline = timeline;
    for (Workload& workload : project.workloads) {
        if (project.scenario.hasControllers())
            keepRunningCount(workload, reading.state<UnstatedReplicas>());
        const auto found = byTarget.extract(workload.origin.id);
        if (!found)
            continue;
        const Autoscaler& autoscaler = *found.mapped();
        timeline->autoscalers[workload.name] = {autoscaler.origin, autoscaler.least, autoscaler.most, autoscaler.paused,
                                                autoscaler.pausedAt};
        workload.peakReplicas = autoscaler.most;
        if (project.scenario.hasControllers())
            holdBounds(workload, autoscaler, project.findings);
    }
    for (const auto& [target, autoscaler] : byTarget)
        project.findings.push_back(
            {Severity::Info, "object-missing",
             fmt::format("{} {} scales {} {}, which is not among the workloads", autoscaler->origin.id.kind,
                         autoscaler->origin.id.name, target.kind, target.name),
             "add it to the input, or check its name and namespace", autoscaler->origin.location});
}

void checkReplicaFloors(Reading& reading) {
    const auto byTarget = autoscalersByTarget(reading);
    for (Workload& workload : reading.project.workloads) {
        const auto found = byTarget.find(workload.origin.id);
        if (found == byTarget.end() || found->second->paused)
            continue;
        const Autoscaler& autoscaler = *found->second;
        const ObjectId& id = autoscaler.origin.id;
        if (workload.replicas == 0 && id.kind == "HorizontalPodAutoscaler" && reading.project.scenario.hasControllers())
            workload.peakReplicas.reset();
        if (workload.replicas < std::min(autoscaler.least, autoscaler.most) && workload.replicas != autoscaler.resting)
            reading.project.findings.push_back(
                {Severity::Warning, "below-autoscaler-minimum",
                 fmt::format("{} is planned with {}, but {} {} keeps at least {}", workload.name,
                             sayCount(workload.replicas, "replica"), id.kind, id.name, autoscaler.least),
                 fmt::format("give it at least {}, or lower the autoscaler's minimum", autoscaler.least),
                 autoscaler.origin.location});
    }
}

} // namespace cutlist
