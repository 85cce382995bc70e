#include "core/suggestion.h"
#include "core/wording.h"
#include "formats/reading/steps.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

Workload* findWorkload(Project& project, const std::string& name) {

    const auto found = std::ranges::find(project.workloads, withNamespace(name), &Workload::name);
    return found == project.workloads.end() ? nullptr : &*found;
}

std::string suggestWorkload(const Project& project, const std::string& name) {
    std::vector<std::string> names;
    for (const Workload& workload : project.workloads) {
        if (workload.name.ends_with("/" + name.substr(name.find('/') + 1)))
            return didYouMean(workload.name);
        names.push_back(workload.name);
    }
    return suggestOr(name, names, "give it as NAMESPACE/NAME; `cutlist check` lists them");
}

/// A stated count holds at all hours, except for a workload that runs only on its schedule.
void stateReplicas(Workload& workload, std::int64_t count) {
    workload.replicas = count;
    if (workload.peakReplicas)
        workload.shifts.clear();
}

void takeScenarioReplicas(Workload& workload, std::int64_t count, Findings& findings) {
    if (workload.replicas != count)
        findings.push_back({Severity::Info, "replicas-overridden",
                            fmt::format("the Scenario gives {} {}, in place of its own {}", workload.name,
                                        sayCount(count, "replica"), workload.replicas),
                            "change or remove its entry under the Scenario's replicas", workload.origin.location,
                            workload.name});
    stateReplicas(workload, count);
}

void checkPodCount(const Project& project) {
    std::int64_t total = 0;
    for (const Workload& workload : project.workloads)
        if (workload.replicas < 0 || workload.replicas > maxPods || (total += workload.podCount()) > maxPods)
            throw InputError(
                workload.origin.location,
                fmt::format("with {}, the input has more than {}", workload.name, sayCount(maxPods, "pod")),
                "lower the replicas");
}

} // namespace

void applyReplicas(Reading& reading, const Overrides& overrides) {
    Project& project = reading.project;
    for (const auto& [name, count] : reading.state<Scaling>().replicas) {
        if (Workload* workload = findWorkload(project, name))
            takeScenarioReplicas(*workload, count, project.findings);
        else
            project.findings.push_back(
                {Severity::Warning, "unknown-workload",
                 fmt::format("the Scenario gives replicas to {}, which is not in the input", name),
                 suggestWorkload(project, name), project.scenario.origin.locate({"spec", "replicas", name})});
    }
    for (const auto& [name, count] : overrides.replicas) {
        Workload* workload = findWorkload(project, name);
        if (!workload)
            throw InputError({}, fmt::format("there is no workload \"{}\" to give replicas to", name),
                             suggestWorkload(project, name));
        stateReplicas(*workload, count);
    }
    checkPodCount(project);
}

} // namespace cutlist
