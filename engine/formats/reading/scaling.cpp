#include "core/text.h"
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
            return fmt::format("did you mean \"{}\"?", workload.name);
        names.push_back(workload.name);
    }
    const auto near = nearest(name, names);
    return near ? fmt::format("did you mean \"{}\"?", *near) : "give it as NAMESPACE/NAME; `cutlist check` lists them";
}

void takeScenarioReplicas(Workload& workload, std::int64_t count, Findings& findings) {
    if (workload.replicas != count)
        findings.push_back({Severity::Info, "replicas-overridden",
                            fmt::format("the Scenario gives {} {}, in place of its own {}", workload.name,
                                        sayCount(count, "replica"), workload.replicas),
                            "change or remove its entry under the Scenario's replicas", workload.origin.location});
    workload.replicas = count;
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

void applyAutoscalers(Reading& reading) {
    std::map<ObjectId, Workload*> workloads;
    for (Workload& workload : reading.project.workloads)
        workloads.emplace(workload.origin.id, &workload);
    for (const Autoscaler& autoscaler : reading.state<Scaling>().autoscalers) {
        if (const auto found = workloads.find(autoscaler.target); found != workloads.end())
            found->second->peakReplicas = autoscaler.most;
        else
            reading.project.findings.push_back(
                {Severity::Info, "object-missing",
                 fmt::format("{} {} scales {} {}, which is not among the workloads", autoscaler.origin.id.kind,
                             autoscaler.origin.id.name, autoscaler.target.kind, autoscaler.target.name),
                 "add it to the input, or check its name and namespace", autoscaler.origin.location});
    }
}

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
        workload->replicas = count;
    }
    checkPodCount(project);
}

void checkReplicaFloors(Reading& reading) {
    std::map<ObjectId, const Autoscaler*> byTarget;
    for (const Autoscaler& autoscaler : reading.state<Scaling>().autoscalers)
        byTarget[autoscaler.target] = &autoscaler;
    for (const Workload& workload : reading.project.workloads) {
        const auto found = byTarget.find(workload.origin.id);
        if (found == byTarget.end())
            continue;
        const auto& [autoscaler, target, least, most, resting] = *found->second;
        if (workload.replicas < least && workload.replicas != resting)
            reading.project.findings.push_back(
                {Severity::Warning, "below-autoscaler-minimum",
                 fmt::format("{} is planned with {}, but {} {} keeps at least {}", workload.name,
                             sayCount(workload.replicas, "replica"), autoscaler.id.kind, autoscaler.id.name, least),
                 fmt::format("state that under the Scenario's replicas (on the command line, --replicas {}={})",
                             workload.name, least),
                 autoscaler.location});
    }
}

} // namespace cutlist
