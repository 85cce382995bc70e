#include "formats/kinds/table.h"
#include "formats/reading/workloads.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

Value amounts(const char* cpu, const char* memory) {
    return Value::map({{"requests", Value::map({{"cpu", cpu}, {"memory", memory}})}});
}

Value submitterContainer() {
    return makeContainer(amounts("500m", "200Mi"));
}

/// A cluster's first worker group scales with the workload's replicas. The head and the other groups are fixed.
class RayCluster {
public:
    RayCluster(const Object& object, Path path, Reading& reading)
        : m_object(object), m_path(std::move(path)), m_spec(object.root.at(m_path)), m_reading(reading) {}

    void add(std::vector<PodSet> others, bool running) {
        m_spec.suspectKeys({"headGroupSpec", "workerGroupSpecs", "enableInTreeAutoscaling", "autoscalerOptions"});
        Workload shape{.replicas = 0, .sets = {head()}};
        const std::vector<Field> groups = m_spec["workerGroupSpecs"].items();
        for (std::size_t index = 0; index < groups.size(); ++index)
            addWorkers(groups[index], static_cast<int>(index), shape);
        std::ranges::move(others, std::back_inserter(shape.sets));
        if (!running)
            for (PodSet& set : shape.sets)
                set.fixed = set.extraAtPeak = 0;
        Workload& workload =
            m_reading.addWorkload(m_object, running ? shape.replicas : 0, shape.replicasPath, std::move(shape.sets));
        if (running)
            workload.peakReplicas = shape.peakReplicas;
    }

private:
    bool autoscales() const { return m_spec["enableInTreeAutoscaling"].flag(); }

    /// The cluster of a RayJob or a RayService gets a random suffix, so only `matchLabelKeys` can select by its name.
    Labels labelsOf(const std::string& nodeType, const std::string& group, const Path& podTemplate) const {
        const std::string& cluster = m_object.origin.id.name;
        Labels labels{{"ray.io/cluster", cluster}, {"ray.io/node-type", nodeType}, {"ray.io/group", group}};
        const Labels defaults{{"ray.io/is-ray-node", "yes"},
                              {"ray.io/identifier", cluster + "-" + nodeType},
                              {"app.kubernetes.io/name", "kuberay"},
                              {"app.kubernetes.io/created-by", "kuberay-operator"}};
        const Value& stated = m_object.root.value().at(podTemplate)["metadata"]["labels"];
        for (const auto& [key, value] : defaults)
            if (!stated.find(key))
                labels[key] = value;
        return labels;
    }

    PodSet head() const {
        const Path path = m_path / "headGroupSpec" / "template";
        const Field pod = wholeTemplate(m_object, path);
        Value withSidecars = pod.value();
        Value& containers = withSidecars.ensure({"spec", "containers"});
        if (m_object["spec"]["submissionMode"].text() == "SidecarMode")
            containers.append(submitterContainer());
        if (const Field stated = m_spec["autoscalerOptions"]["resources"]; autoscales())
            containers.append(makeContainer(stated ? stated.value() : amounts("500m", "512Mi")));
        return fixedAt(
            {.spec = m_reading.podSpec(pod.with(withSidecars), m_object, labelsOf("head", "headgroup", path)),
             .specPath = path / "spec"},
            "head", 1);
    }

    void addWorkers(const Field& group, int index, Workload& shape) const {
        group.suspectKeys({"groupName", "replicas", "minReplicas", "maxReplicas", "numOfHosts", "template", "suspend"});
        const Path path = m_path / "workerGroupSpecs" / index;
        const std::string name = group["groupName"].text("worker");
        const auto stated = group["replicas"].count();
        const auto least = group["minReplicas"].count();
        const std::int64_t most = group["suspend"].flag() ? 0 : group["maxReplicas"].integer().value_or(Bounds().most);
        const std::int64_t replicas = std::min(std::max(stated.value_or(0), least.value_or(0)), most);
        const std::int64_t hosts = std::max<std::int64_t>(group["numOfHosts"].count().value_or(1), 1);
        const bool bounded = autoscales() && most <= maxPods;
        if (autoscales() && !bounded)
            group.report(Severity::Info, "peak-unknown",
                         fmt::format("the worker group {} has no maximum, so its peak is taken as its replicas", name),
                         "set maxReplicas");

        PodSet set = podSetAt(m_object, path / "template", m_reading, labelsOf("worker", name, path / "template"));
        if (index > 0)
            return shape.sets.push_back(fixedAt(std::move(set), name, replicas * hosts, bounded ? most * hosts : 0));
        set.role = name;
        set.perReplica = hosts;
        shape.sets.push_back(std::move(set));
        shape.replicas = replicas;
        shape.replicasPath = path / "replicas";
        if (bounded)
            shape.peakReplicas = most;
    }

    const Object& m_object;
    Path m_path;
    Field m_spec;
    Reading& m_reading;
};

/// The pod of the Job that hands the work to the cluster.
PodSet submitterOf(const Object& job, Reading& reading) {
    const Labels labels{{"batch.kubernetes.io/job-name", job.origin.id.name}};
    if (job["spec"]["submitterPodTemplate"])
        return fixedAt(podSetAt(job, {"spec", "submitterPodTemplate"}, reading, labels), "submitter", 1);
    Value pod;
    pod.ensure({"spec", "containers"}).append(submitterContainer());
    return fixedAt({.spec = reading.podSpec(job.root.with(pod), job, labels)}, "submitter", 1);
}

} // namespace

void readRayCluster(const Object& object, Reading& reading) {
    const bool suspended = isSuspended(object, object["spec"]["suspend"], static_cast<bool>(object["status"]));
    RayCluster(object, {"spec"}, reading).add({}, !suspended);
}

void readRayService(const Object& object, Reading& reading) {
    object["spec"].suspectKeys({"rayClusterConfig"});
    RayCluster(object, {"spec", "rayClusterConfig"}, reading).add({}, true);
}

void readRayJob(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.suspectKeys({"rayClusterSpec", "submissionMode", "submitterPodTemplate", "clusterSelector"});
    const std::string state = object["status"]["jobDeploymentStatus"].text();
    const bool over = state == "Complete" || state == "Failed";
    std::vector<PodSet> submitter;
    if (spec["submissionMode"].text("K8sJobMode") == "K8sJobMode") {
        submitter.push_back(submitterOf(object, reading));
        submitter.back().fixed = over ? 0 : 1;
    }
    if (spec["clusterSelector"].members().empty()) {
        const bool gone = over && spec["shutdownAfterJobFinishes"].flag();
        RayCluster(object, {"spec", "rayClusterSpec"}, reading)
            .add(std::move(submitter), !gone && !isSuspended(object, spec["suspend"], !state.empty()));
    } else if (!submitter.empty()) {
        reading.addWorkload(object, 0, {}, std::move(submitter));
    }
}

} // namespace cutlist
