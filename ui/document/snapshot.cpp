#include "document/snapshot.h"

#include "analysis/checks/plan_findings.h"
#include "analysis/cost/cost.h"
#include "catalog/store.h"
#include "formats/input/read_cache.h"
#include "simulate/drift.h"
#include "simulate/planner.h"

#include <algorithm>
#include <chrono>

namespace cutlist::ui {
namespace {

/// Other nodes mean another dump, whose own pools are the cluster's.
std::shared_ptr<const AppliedPools> launchedFrom(const Project& project, const SnapshotPtr& previous) {
    const bool sameCluster = previous && std::ranges::equal(project.nodes, previous->project.nodes, {},
                                                            &RunningNode::name, &RunningNode::name);
    return sameCluster && previous->project.applied ? previous->project.applied : appliedOf(project);
}

} // namespace

SnapshotPtr takeSnapshot(const Sources& sources, const PlanSettings& settings, const SnapshotPtr& previous,
                         const Control& control, bool catalogIsStale) {
    const auto start = std::chrono::steady_clock::now();
    const auto readCache = previous ? previous->readCache : std::make_shared<ReadCache>();
    auto snapshot =
        std::make_shared<Snapshot>(Snapshot{.sources = sources,
                                            .overrides = settings.overrides,
                                            .catalogFolder = settings.catalogFolder,
                                            .project = readCache->read(sources, settings.overrides, control),
                                            .readCache = readCache});
    Project& project = snapshot->project;
    if (project.isRunningCluster())
        project.applied = launchedFrom(project, previous);
    auto planner =
        previous && !catalogIsStale && previous->catalogFolder == settings.catalogFolder ? previous->planner : nullptr;
    if (planner && planner->catalog().region == project.scenario.region)
        checkScenario(planner->catalog(), project.scenario);
    else
        planner = std::make_shared<const Planner>(loadCatalog(settings.catalogFolder, project.scenario));
    snapshot->planner = planner;
    snapshot->plan = planner->plan(project, settings.options, control);
    snapshot->bill = std::make_shared<const Bill>(billOf(project, snapshot->plan, planner->catalog()));
    snapshot->milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();

    snapshot->findings = findingsOf(*planner, project, snapshot->plan, *snapshot->bill, control);
    std::ranges::stable_sort(snapshot->findings, std::greater(), &Finding::severity);
    return snapshot;
}

} // namespace cutlist::ui
