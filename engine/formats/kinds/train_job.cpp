#include "formats/kinds/job_set.h"
#include "formats/kinds/table.h"
#include "formats/reading/content.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_template.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

struct TrainingRuntimes {
    std::map<std::pair<std::string, std::string>, Value> specs; ///< By namespace, which the cluster's lack, and name.
};

/// Kubeflow's runtimes for PyTorch, JAX and the like come to this: nodes that ask for nothing of their own.
Value plainTrainingRuntime() {
    Value job = Value::map({{"name", "node"}});
    addContainer(job.ensure({"template", "spec", "template"}), containerAsking("node"));
    Value runtime;
    runtime.ensure({"template", "spec", "replicatedJobs"}).append(std::move(job));
    return runtime;
}

/// `runtimePatches` has replaced the two kinds of override.
void applyTrainingOverrides(const Field& spec, const std::string& job, Value& pod) {
    const auto targets = [&](const Field& override) {
        return std::ranges::any_of(override["targetJobs"].items(),
                                   [&](const Field& target) { return target["name"].text() == job; });
    };
    for (const Field& override : spec["podSpecOverrides"].items())
        if (targets(override))
            layOver(pod, {"spec"}, podSpecIn(override));
    for (const Field& override : spec["podTemplateOverrides"].items())
        if (targets(override))
            layOver(pod, Value::map(
                             {{"metadata", metadataIn(override["metadata"])}, {"spec", podSpecIn(override["spec"])}}));
}

/// The JobSet that the job becomes, with one pod for its nodes.
Value jobSetOf(const Field& spec, const Field& runtime) {
    Value jobSet = runtime["template"].value();
    for (const Field& patch : spec["runtimePatches"].items())
        layOver(jobSet, patch["trainingRuntimeSpec"]["template"].value());
    const bool launcherTrains = runtime["mlPolicy"]["mpi"]["runLauncherAsNode"].flag();
    for (Value& job : jobSet.ensure({"spec", "replicatedJobs"}).items()) {
        const std::string name = job["name"].text();
        const std::string step =
            job.at({"template", "metadata", "labels", "trainer.kubeflow.org/trainjob-ancestor-step"}).text();
        Value& pod = job.ensure({"template", "spec", "template"});
        applyTrainingOverrides(spec, name, pod);
        if (step == "trainer" || (name == "node" && (launcherTrains || !runtime["mlPolicy"]["mpi"])))
            addContainerWith(pod, "node", spec["trainer"]["resourcesPerNode"]);
    }
    return jobSet;
}

void addTrainJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    const Field reference = spec["runtimeRef"];
    const std::string name = reference["name"].required().text();
    const std::string kind =
        reference["kind"].oneOf({"ClusterTrainingRuntime", "TrainingRuntime"}, "ClusterTrainingRuntime");
    const auto& runtimes = reading.state<TrainingRuntimes>().specs;
    const auto found = runtimes.find({kind == "TrainingRuntime" ? object.origin.id.ns : "", name});
    const std::string missing = fmt::format("{} {} is not in the input", kind, name);
    if (found == runtimes.end() && !spec["trainer"]["resourcesPerNode"] && !isFromCluster(object.root.value()))
        return reading.leaveUnread(object, missing, "add it, or state the job's resourcesPerNode");
    if (found == runtimes.end())
        reference.report(
            Severity::Info, "runtime-assumed",
            fmt::format("{}, so the nodes of {} ask for its resourcesPerNode alone", missing, object.name()),
            "add the runtime");
    const Field runtime = reading.adopt(found == runtimes.end() ? plainTrainingRuntime() : found->second, reference);

    std::vector<PodRole> roles = rolesOfJobSet(object, reference.with(jobSetOf(spec, runtime)), reading);
    const Field stated = spec["trainer"]["numNodes"];
    const auto nodes = (stated ? stated : runtime["mlPolicy"]["numNodes"]).count();
    for (PodRole& role : roles) {
        if (role.set.role != "node")
            continue;
        role.count = nodes.value_or(role.set.perReplica);
        role.set.perReplica = 1;
        role.set.resourcesPath = {"spec", "trainer", "resourcesPerNode"};
        role.countPath = {"spec", "trainer", "numNodes"};
        role.scales = true;
        // The launcher is one of the nodes, but never the only one.
        if (runtime["mlPolicy"]["mpi"]["runLauncherAsNode"].flag()) {
            role.set.fixed = 1;
            role.set.firstReplica = 2;
        }
    }
    Workload& workload = addRoles(object, std::move(roles), reading);
    if (runtime["podGroupPolicy"])
        makeGang(workload, 0);
    const Field status = object["status"];
    if (hasCondition(status, "Complete") || hasCondition(status, "Failed") ||
        isSuspended(object, spec["suspend"], static_cast<bool>(status["conditions"])))
        leaveWithoutPods(workload);
    // The JobSet of one that waits in a queue is suspended too, and says nothing of the queue.
    if (!spec["suspend"].flag())
        noteOperated(object, reading);
}

} // namespace

// Also ClusterTrainingRuntime.
void readTrainingRuntime(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    const std::vector<Field> jobs = spec["template"]["spec"]["replicatedJobs"].items();
    if (jobs.empty())
        throw OnlyAPatch();
    // They are read once here, so that their mistakes are reported at their own lines.
    for (const Field& job : jobs)
        readPodTemplate(job["template"]["spec"]["template"], {}, PodSource::Template);
    reading.state<TrainingRuntimes>().specs[{object.origin.id.ns, object.origin.id.name}] = withoutLines(spec.value());
}

// Kubeflow Trainer. The nodes are the workload's replicas.
void readTrainJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys(
        {"runtimeRef", "trainer", "suspend", "runtimePatches", "podTemplateOverrides", "podSpecOverrides"});
    spec["trainer"].suspectKeys({"numNodes", "resourcesPerNode", "numProcPerNode"});
    if (!spec["runtimeRef"])
        throw OnlyAPatch();
    postpone(object, reading, addTrainJob);
}

} // namespace cutlist
