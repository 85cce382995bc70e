#include "analysis/merge_findings.h"
#include "formats/reading/intake.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/steps.h"

#include <utility>

namespace cutlist {

Project complete(Reading& reading, const Overrides& overrides, const Control& control) {
    Project& project = reading.project;
    project.scenario.bare = overrides.bare;
    if (overrides.bare)
        project.scenario.eks = EksSettings::none();
    reading.state<Intake>().reportUnknownKinds(reading);
    readKarpenterObjects(reading);
    for (const auto& task : std::exchange(reading.state<Postponed>().tasks, {}))
        task();
    dropSuperseded(project);
    reading.state<PodSpecs>().admitAll(reading.state<Surroundings>(), project.findings);
    control.throwIfCancelled();
    addLlmazWorkloads(reading);
    dropSuperseded(project);
    bindStatefulClaims(reading);
    attachPods(reading);
    control.throwIfCancelled();
    applyAutoscalers(reading);
    applyReplicas(reading, overrides);
    checkReplicaFloors(reading);
    settleRegion(reading, overrides);
    std::vector<Unavailable>& unavailable = project.scenario.unavailable;
    unavailable.insert(unavailable.end(), overrides.unavailable.begin(), overrides.unavailable.end());
    applyGpuPreferences(reading);
    applyFlavors(reading);
    shareSpecs(project);
    mergeRepeats(project.findings);
    return std::move(project);
}

} // namespace cutlist
