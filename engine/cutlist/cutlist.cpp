#include "cutlist/cutlist.h"

#include "analysis/cost.h"
#include "catalog/store.h"
#include "core/installation.h"
#include "formats/read_project.h"
#include "report/plan_report.h"
#include "simulate/planner.h"

namespace cutlist::v1 {
namespace {

Project read(const Request& request, const Control& control) {
    const Overrides overrides{request.region, request.replicas};
    if (request.texts.empty())
        return readProject(request.paths, overrides, control);
    Sources sources = request.paths.empty() ? Sources{} : openSources(request.paths, control);
    for (const auto& [name, text] : request.texts)
        sources.files.push_back(decodeSource(name, text));
    return readProject(sources, overrides, control);
}

Result planOrThrow(const Request& request) {
    const Control control{request.stop};
    const Project project = read(request, control);
    const Planner planner(loadCatalog(request.catalog, project.scenario));
    const Plan fleet = planner.plan(project, {request.consolidate, request.oneByOne, request.peak}, control);
    const Bill bill = billOf(project, fleet, planner.catalog());
    report::RenderedPlan rendered = report::renderPlan(planner, project, fleet, report::Format::Json, {}, control);
    const auto nameOf = [&](int workload) { return project.workloads[static_cast<std::size_t>(workload)].name; };

    Result result{.monthlyCost = bill.perMonth(), .json = std::move(rendered.text)};
    for (const PlannedNode& node : fleet.nodes) {
        result.nodes.push_back({node.name, node.existing, node.nodePool, node.type->name, node.zone,
                                std::string(toString(node.capacityType)), node.pricePerHour,
                                bill.nodes[result.nodes.size()].perMonth()});
        for (const Placement& placement : node.pods)
            result.nodes.back().pods[nameOf(placement.workload)] += placement.count;
    }
    for (const PendingPods& pending : fleet.pending)
        result.unscheduled[nameOf(pending.workload)] += pending.count;
    for (const cutlist::Finding& finding : rendered.findings)
        result.findings.push_back({std::string(toString(finding.severity)), finding.message, finding.remedy,
                                   finding.location.file, finding.location.line});
    return result;
}

} // namespace

Result plan(const Request& request) {
    try {
        return planOrThrow(request);
    } catch (const InputError& error) {
        throw Error(error.what());
    } catch (const Cancelled&) {
        throw Stopped();
    }
}

std::string version() {
    return std::string(cutlist::version());
}

} // namespace cutlist::v1
