#include "formats/kinds/job_set.h"

#include "formats/kinds/table.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

constexpr const char* exclusiveJobs = "alpha.jobset.sigs.k8s.io/exclusive-topology";
constexpr const char* jobKeyLabel = "jobset.sigs.k8s.io/job-key";
constexpr std::int64_t mostExclusiveJobs = 1000;

std::int64_t jobsIn(const Field& jobSet, const std::string& name, const char* state) {
    for (const Field& status : jobSet["status"]["replicatedJobsStatus"].items())
        if (status["name"].text() == name)
            return status[state].count().value_or(0);
    return 0;
}

/// The jobs of other stages than the one that is planned.
std::set<std::string> jobsOfOtherStages(const Field& jobSet) {
    std::set<std::string> names;
    for (const Field& job : jobSet["spec"]["replicatedJobs"].items()) {
        for (const Field& earlier : job["dependsOn"].items()) {
            const std::string name = earlier["name"].required().text();
            if (earlier["status"].oneOf({"Ready", "Complete"}) == "Complete")
                names.insert(jobsIn(jobSet, name, "active") > 0 ? job["name"].text() : name);
        }
    }
    return names;
}

} // namespace

std::int64_t podsOfJob(const Field& jobSpec) {
    jobSpec.suspectKeys({"template", "parallelism", "completions"});
    return std::min(jobSpec["parallelism"].count().value_or(1), jobSpec["completions"].integer().value_or(maxPods));
}

std::vector<PodRole> rolesOfJobSet(const Object& object, const Field& jobSet, Reading& reading) {
    const std::set<std::string> resting = jobsOfOtherStages(jobSet);
    std::vector<PodRole> roles;
    for (const Field& job : jobSet["spec"]["replicatedJobs"].items()) {
        job.suspectKeys({"name", "replicas", "template", "dependsOn"});
        const std::string name = job["name"].required().text();
        const Field written = job["template"]["spec"]["template"].required();
        const std::int64_t left = job["replicas"].count().value_or(1) - jobsIn(jobSet, name, "succeeded");
        const std::int64_t jobs = resting.contains(name) ? 0 : std::max<std::int64_t>(left, 0);
        Labels labels{{"jobset.sigs.k8s.io/jobset-name", object.origin.id.name},
                      {"jobset.sigs.k8s.io/replicatedjob-name", name}};
        const auto add = [&](const Value& pod, std::int64_t count) {
            roles.push_back(madeRole(object, name, written, pod, labels, count, reading));
            roles.back().set.perReplica = podsOfJob(job["template"]["spec"]);
        };
        const std::string topology = job["template"]["metadata"]["annotations"][exclusiveJobs].text(
            jobSet["metadata"]["annotations"][exclusiveJobs].text());
        if (topology.empty() || jobs == 0) {
            add(written.value(), jobs);
            continue;
        }
        job["replicas"].integer({0, mostExclusiveJobs});
        for (std::int64_t index = 0; index < jobs; ++index) {
            // The controller's key is a hash. Any text that is as unique does the same.
            labels[jobKeyLabel] = fmt::format("{}-{}-{}", object.origin.id.name, name, index);
            labels["jobset.sigs.k8s.io/job-index"] = std::to_string(index);
            Value pod = written.value();
            addExclusiveDomain(pod, topology, labels, {jobKeyLabel});
            add(pod, 1);
        }
    }
    return roles;
}

// The Jobs of the last of its replicatedJobs are the workload's replicas, unless each has a domain to itself.
void readJobSet(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"replicatedJobs", "suspend"});
    std::map<std::string, Path> paths;
    for (int index = 0; index < std::ssize(spec["replicatedJobs"].value().items()); ++index) {
        const Path path{"spec", "replicatedJobs", index};
        if (const Field job = object.root.at(path)) {
            wholeTemplate(object, path / "template" / "spec" / "template");
            paths[job["name"].text()] = path;
        }
    }
    std::vector<PodRole> roles = rolesOfJobSet(object, object.root, reading);
    if (roles.empty())
        throw OnlyAPatch();
    for (PodRole& role : roles)
        role.set.specPath = paths.at(role.set.role) / "template" / "spec" / "template" / "spec";
    PodRole& last = roles.back();
    last.countPath = paths.at(last.set.role) / "replicas";
    last.scales = !object["metadata"]["annotations"][exclusiveJobs] &&
                  !object.root.at(paths.at(last.set.role))["template"]["metadata"]["annotations"][exclusiveJobs];

    Workload& workload = addRoles(object, std::move(roles), reading);
    const Field status = object["status"];
    if (hasCondition(status, "Completed") || hasCondition(status, "Failed") ||
        isSuspended(object, spec["suspend"], static_cast<bool>(status["conditions"])))
        leaveWithoutPods(workload);
}

} // namespace cutlist
