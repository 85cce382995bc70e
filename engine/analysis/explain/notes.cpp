#include "analysis/explain/notes.h"

#include "analysis/reasons/device_reasons.h"
#include "core/among.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist::explain {
namespace {

using Notes = std::vector<std::string>;

int lastLineOf(const Value& value) {
    int line = value.span.line;
    for (const Value& item : value.items())
        line = std::max(line, lastLineOf(item));
    for (const Value::Member& member : value.members())
        line = std::max(line, lastLineOf(member.value));
    return line;
}

/// Reading records these as findings, at a line of the template.
void noteAdmission(Notes& notes, const Project& project, const Workload& workload) {
    const Location& start = workload.origin.location;
    const auto startsThere = [&](const Workload& other) { return other.origin.location == start; };
    if (!workload.origin.written || std::ranges::count_if(project.workloads, startsThere) > 1)
        return;
    const int end = lastLineOf(*workload.origin.written);
    for (const Finding& finding : unmerged(project.findings)) {
        const Location& at = finding.location;
        if (at.file != start.file || at.line < start.line || at.line > end ||
            !isAmong(finding.code,
                     {"sidecar-assumed", "device-toleration-assumed", "windows-address-assumed", "pod-eni-assumed"}))
            continue;
        const std::string note = fmt::format("Added on admission: {}.", finding.message);
        if (std::ranges::count(notes, note) == 0)
            notes.push_back(note);
    }
}

void noteRollout(Notes& notes, const Workload& workload, const Rollout& rollout) {
    const std::string lead = fmt::format("Its running pods differ from its template{}",
                                         workload.change.empty() ? "" : " in their " + workload.change);
    if (rollout.left == 0)
        notes.push_back(fmt::format("{}, so a rollout replaces {}.", lead, sayCount(rollout.replaced, "pod")));
    else
        notes.push_back(
            fmt::format("{}, and the rollout is stuck: it replaces {} and leaves {}, since new pods find no "
                        "place and maxUnavailable lets no more old ones go.",
                        lead, sayCount(rollout.replaced, "pod"), sayCount(rollout.left)));
}

void noteDeviceClaims(Notes& notes, const Project& project, const Workload& workload) {
    const auto set = std::ranges::find_if(
        workload.sets, [](const PodSet& each) { return each.spec->devices && !each.spec->devices->claims.empty(); });
    if (set == workload.sets.end())
        return;
    for (const DeviceClaimPtr& claim : set->spec->devices->claims)
        notes.push_back(claim->shared ? fmt::format("Its pods share {}, so all must run on one node.", describe(*claim))
                                      : fmt::format("Each pod has its own claim, from {}.", describe(*claim)));
    const DeviceHandling handling = deviceHandlingOf(*set->spec, project.scenario);
    if (handling == DeviceHandling::Unseen)
        notes.emplace_back("Karpenter plans as if the pods claimed no device.");
    else if (handling != DeviceHandling::Allocated)
        notes.emplace_back("Only kube-scheduler places such pods, on nodes that have the devices free. Karpenter "
                           "neither consolidates nor drifts a node that runs one.");
}

void noteDrift(Notes& notes, const Plan& plan, const Workload& workload) {
    std::set<std::string_view> replaced;
    for (const DriftedNode& drifted : plan.drift)
        if (drifted.staysBecause.empty())
            replaced.insert(drifted.node);
    const auto moved =
        std::ranges::count_if(workload.pods, [&](const Pod& pod) { return replaced.contains(pod.nodeName); });
    if (moved > 0)
        notes.push_back(fmt::format("Karpenter replaces the drifted nodes under {} of it.", sayCount(moved, "pod")));
}

} // namespace

std::vector<std::string> notesOn(const Project& project, const Plan& plan, int index) {
    const Workload& workload = project.workloads.at(index);
    Notes notes;
    noteAdmission(notes, project, workload);
    noteDeviceClaims(notes, project, workload);
    for (const Rollout& rollout : plan.rollouts)
        if (rollout.workload == index)
            noteRollout(notes, workload, rollout);
    for (const Preemption& preemption : plan.preemptions) {
        if (preemption.victim == index)
            notes.push_back(fmt::format("kube-scheduler evicts {} of it for {}, which has a higher priority.",
                                        sayCount(preemption.pods, "pod"), preemption.by));
        else if (preemption.by == workload.name)
            notes.push_back(fmt::format("It preempts {} of {}, so Karpenter launches for those and not for it.",
                                        sayCount(preemption.pods, "pod"),
                                        project.workloads.at(preemption.victim).name));
    }
    noteDrift(notes, plan, workload);
    const auto isOwn = [&](const PendingPods& pods) { return pods.workload == index; };
    if (workload.ordered && workload.replicas > 1 && std::ranges::any_of(plan.pending, isOwn))
        notes.emplace_back("It starts its pods in order, so those after the first that is pending are never created.");
    return notes;
}

} // namespace cutlist::explain
