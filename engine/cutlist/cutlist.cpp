#include "cutlist/cutlist.h"

#include "catalog/store.h"
#include "core/installation.h"
#include "core/span.h"
#include "core/wording.h"
#include "formats/input/read_project.h"
#include "report/common.h"
#include "report/plan_report.h"
#include "report/replay/replay_reports.h"
#include "repository/input.h"
#include "simulate/planner.h"

namespace cutlist::v1 {
namespace {

Finding publicFormOf(const cutlist::Finding& finding) {
    return {std::string(toString(finding.severity)),
            finding.code,
            finding.message,
            finding.remedy,
            finding.location.file,
            finding.location.line};
}

Overrides overridesOf(const Request& request) {
    Overrides overrides{.region = request.region, .replicas = request.replicas, .bare = request.bare};
    overrides.catalogFolder = request.catalog;
    for (const auto& [workload, count] : request.replicas)
        if (count < 0 || count > maxPods)
            throw InputError({}, workload + " cannot have " + sayCount(count, "replica"),
                             "give from 0 to " + sayCount(maxPods));
    for (const Unavailable& entry : request.unavailable)
        overrides.unavailable.push_back(cutlist::Unavailable::checked(
            {entry.instanceType, entry.zone, entry.capacityType, entry.gpu, entry.reservation}));
    return overrides;
}

InputOptions inputOptionsOf(const Request& request) {
    return {request.env, request.set, request.exclude, request.render, request.chartCache};
}

Sources open(const Request& request, const Control& control) {
    Sources sources = openInput(request.paths, inputOptionsOf(request), control);
    for (const auto& [name, text] : request.texts)
        sources.files.push_back(decodeSource(name, text));
    return sources;
}

Project read(const Request& request, const Control& control) {
    const Overrides overrides = overridesOf(request);
    if (request.texts.empty())
        return readInput(request.paths, inputOptionsOf(request), overrides, control);
    return readProject(open(request, control), overrides, control);
}

template <typename AnyResult>
void addRemarks(AnyResult& result, const Findings& findings, const Project& project) {
    for (const cutlist::Finding& finding : findings)
        result.findings.push_back(publicFormOf(finding));
    for (const cutlist::Unread& unread : project.unread)
        result.unread.push_back(
            {unread.kind, unread.name, unread.location.file, unread.location.line, report::sayWhyUnread(unread)});
}

Result planOrThrow(const Request& request) {
    const Control control{request.stop};
    const Project project = read(request, control);
    const Planner planner(loadCatalog(request.catalog, project.scenario));
    const Plan fleet = planner.plan(project, {request.consolidate, request.oneByOne, request.peak}, control);
    report::RenderedPlan rendered = report::renderPlan(planner, project, fleet, report::Format::Json, {}, control);
    const auto nameOf = [&](int workload) { return project.workloads[static_cast<std::size_t>(workload)].name; };

    Result result{.region = project.scenario.region,
                  .perMonth = rendered.bill.perMonth(),
                  .json = std::move(rendered.text),
                  .perMonthAtLeast = rendered.bill.perMonthAtLeast(),
                  .perMonthAtMost = rendered.bill.perMonthAtMost(),
                  .perMonthNow = rendered.bill.perMonthNow};
    for (const PlannedNode& node : fleet.nodes) {
        result.nodes.push_back({node.name, node.existing, node.nodePool, node.type->name, node.zone,
                                std::string(toString(node.capacityType)), node.pricePerHour,
                                rendered.bill.nodes[result.nodes.size()].perMonth()});
        for (const Placement& placement : node.pods)
            result.nodes.back().pods[nameOf(placement.workload)] += placement.count;
    }
    for (const PendingPods& pending : fleet.pending)
        result.unscheduled[nameOf(pending.workload)] += pending.count;
    for (const PendingDaemon& pending : fleet.pendingDaemons)
        result.unscheduled[project.daemonSets[static_cast<std::size_t>(pending.daemonSet)].name] +=
            std::ssize(pending.nodes);
    addRemarks(result, rendered.findings, project);
    return result;
}

RunTotals publicFormOf(const ReplayRun& run) {
    const ReplayTotals& all = run.totals;
    return {run.seed, all.cost, all.perMonth, all.launches, all.evictions, all.peakNodes, all.pendingPodSeconds};
}

ReplayResult replayOrThrow(const Request& request, const ReplayOptions& options) {
    if (request.consolidate || request.peak || request.oneByOne)
        throw InputError({}, "a replay takes no consolidate, peak or oneByOne", "leave them false");
    const Control control{request.stop};
    ReplaySettings settings{
        request.catalog, overridesOf(request), {.seed = options.seed, .folders = options.dataFolders}};
    if (options.span)
        settings.timeline.span = options.span->count();
    settings.timeline.addFoldersAmong(request.paths);
    const ReplayStudy study = studyReplay(readReplay(open(request, control), settings, control), options.runs, control);

    ReplayResult result{publicFormOf(study.runs.front()), study.timeline.input->scenario.region,
                        inSeconds(study.log.span)};
    const auto secondsOf = [&](Millis at) { return at > study.log.span ? std::nullopt : std::optional(inSeconds(at)); };
    for (const NodeLife& life : study.log.nodes) {
        const PlannedNode& node = life.node;
        result.nodes.push_back({node.name, node.nodePool, node.type->name, node.zone,
                                std::string(toString(node.capacityType)), node.pricePerHour,
                                study.bill.costOfNode(result.nodes.size()), inSeconds(life.launchedAt),
                                secondsOf(life.readyAt), secondsOf(life.terminatedAt),
                                std::string(secondsOf(life.terminatedAt) ? codeOf(life.endedBy) : "")});
    }
    for (const WorkloadFigures& one : study.workloads())
        result.workloads.push_back(
            {one.name, one.cost, one.peakReplicas, one.evictions, one.longestWaitSeconds, one.secondsWithNoReadyPod});
    for (const ReplayRun& run : study.runs)
        result.runs.push_back(publicFormOf(run));
    addRemarks(result, study.findings, *study.timeline.input);
    result.json = report::renderReplay(study, report::Format::Json);
    return result;
}

template <typename Work>
auto withPublicErrors(Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw Error(error.what(), publicFormOf(error.finding()));
    } catch (const Cancelled&) {
        throw Stopped();
    }
}

} // namespace

Result plan(const Request& request) {
    return withPublicErrors([&] { return planOrThrow(request); });
}

ReplayResult replay(const Request& request, const ReplayOptions& options) {
    return withPublicErrors([&] { return replayOrThrow(request, options); });
}

std::string version() {
    return std::string(cutlist::version());
}

} // namespace cutlist::v1
