#include "answers/snapshot.h"

#include "analysis/checks/plan_findings.h"
#include "analysis/cost/cost.h"
#include "catalog/store.h"
#include "formats/input/read_cache.h"
#include "simulate/drift.h"
#include "simulate/planner.h"

#include <algorithm>
#include <chrono>

namespace cutlist {
namespace {

/// Other nodes mean another dump, whose own pools are the cluster's.
std::shared_ptr<const AppliedPools> launchedFrom(const Project& project, const SnapshotPtr& previous) {
    const bool sameCluster = previous && std::ranges::equal(project.nodes, previous->project.nodes, {},
                                                            &RunningNode::name, &RunningNode::name);
    return sameCluster && previous->project.applied ? previous->project.applied : appliedOf(project);
}

using SnapshotClock = std::chrono::steady_clock;

Snapshot readText(const Sources& sources, const PlanSettings& settings, const std::shared_ptr<ReadCache>& cache,
                  const Control& control) {
    return {.sources = sources,
            .overrides = settings.overrides,
            .catalogFolder = settings.catalogFolder,
            .project = cache->read(sources, settings.overrides, control),
            .readCache = cache};
}

/// Keeps the snapshot's planner if it has one for the region.
void planAndBill(Snapshot& snapshot, const PlanOptions& options, SnapshotClock::time_point start,
                 const Control& control) {
    const Project& project = snapshot.project;
    if (snapshot.planner && snapshot.planner->catalog().region == project.scenario.region)
        checkScenario(snapshot.planner->catalog(), project.scenario);
    else
        snapshot.planner = std::make_shared<const Planner>(loadCatalog(snapshot.catalogFolder, project.scenario));
    const Planner& planner = *snapshot.planner;
    snapshot.plan = planner.plan(project, options, control);
    snapshot.bill = std::make_shared<const Bill>(billOf(project, snapshot.plan, planner.catalog()));
    snapshot.milliseconds = std::chrono::duration<double, std::milli>(SnapshotClock::now() - start).count();
    snapshot.findings = findingsOf(planner, project, snapshot.plan, *snapshot.bill, control);
}

} // namespace

Snapshot snapshotOf(const Sources& sources, const PlanSettings& settings, const Control& control) {
    const auto start = SnapshotClock::now();
    Snapshot snapshot = readText(sources, settings, std::make_shared<ReadCache>(), control);
    planAndBill(snapshot, settings.options, start, control);
    return snapshot;
}

SnapshotPtr takeSnapshot(const Sources& sources, const PlanSettings& settings, const SnapshotPtr& previous,
                         const Control& control, bool catalogIsStale) {
    const auto start = SnapshotClock::now();
    const auto snapshot = std::make_shared<Snapshot>(
        readText(sources, settings, previous ? previous->readCache : std::make_shared<ReadCache>(), control));
    if (snapshot->project.isRunningCluster())
        snapshot->project.applied = launchedFrom(snapshot->project, previous);
    if (previous && !catalogIsStale && previous->catalogFolder == settings.catalogFolder)
        snapshot->planner = previous->planner;
    planAndBill(*snapshot, settings.options, start, control);
    std::ranges::stable_sort(snapshot->findings, std::greater(), &Finding::severity);
    return snapshot;
}

} // namespace cutlist
