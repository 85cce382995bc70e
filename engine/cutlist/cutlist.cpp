#include "cutlist/cutlist.h"

#include "catalog/store.h"
#include "core/installation.h"
#include "core/wording.h"
#include "formats/input/read_project.h"
#include "report/common.h"
#include "report/plan_report.h"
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

Project read(const Request& request, const Control& control) {
    const Overrides overrides = overridesOf(request);
    const InputOptions options{request.env, request.set, request.exclude, request.render, request.chartCache};
    if (request.texts.empty())
        return readInput(request.paths, options, overrides, control);
    Sources sources = openInput(request.paths, options, control);
    for (const auto& [name, text] : request.texts)
        sources.files.push_back(decodeSource(name, text));
    return readProject(sources, overrides, control);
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
    for (const cutlist::Finding& finding : rendered.findings)
        result.findings.push_back(publicFormOf(finding));
    for (const cutlist::Unread& unread : project.unread)
        result.unread.push_back(
            {unread.kind, unread.name, unread.location.file, unread.location.line, report::sayWhyUnread(unread)});
    return result;
}

} // namespace

Result plan(const Request& request) {
    try {
        return planOrThrow(request);
    } catch (const InputError& error) {
        throw Error(error.what(), publicFormOf(error.finding()));
    } catch (const Cancelled&) {
        throw Stopped();
    }
}

std::string version() {
    return std::string(cutlist::version());
}

} // namespace cutlist::v1
