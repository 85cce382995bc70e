#pragma once

#include "support/manifests.h"

// Queues, and the workloads and gangs that go through them.
namespace cutlist::test {

/// Each pod of these workloads fills one of its nodes.
inline std::string largePool(int mostNodes = 100) {
    return poolText("main", {instanceTypes("m5.large"), capacityTypes("spot, on-demand")},
                    fmt::format("limits: {{cpu: {}}}", mostNodes * 2));
}

inline std::string podWith(std::string_view spec = "", std::string_view metadata = "") {
    return fmt::format("{{metadata: {{{}}}, {}}}", metadata, podSpec("cpu: 1", spec));
}

inline std::string kueue(std::string_view kind, std::string_view name, std::string_view spec) {
    return object("kueue.x-k8s.io/v1beta2", kind, name, fmt::format("spec: {{{}}}", spec));
}

inline std::string quota(std::string_view flavor, int cpus, std::string_view limits = "") {
    return fmt::format("{{name: {}, resources: [{{name: cpu, nominalQuota: {}, {}}}]}}", flavor, cpus, limits);
}

inline std::string queueOf(const std::string& name, std::string_view flavors,
                           std::string_view spec = "namespaceSelector: {}") {
    return kueue("LocalQueue", name, "clusterQueue: " + name) +
           kueue("ClusterQueue", name,
                 fmt::format("resourceGroups: [{{coveredResources: [cpu], flavors: [{}]}}], {}", flavors, spec));
}

inline std::string queued(std::string_view name, std::string_view queue = "q", std::string_view labels = "") {
    return fmt::format("{}, labels: {{kueue.x-k8s.io/queue-name: {}, {}}}", name, queue, labels);
}

inline std::string jobOf(const std::string& metadata, int pods, std::string_view spec = "",
                         std::string_view rest = "") {
    return object("batch/v1", "Job", metadata,
                  fmt::format("spec: {{parallelism: {}, template: {}, {}}}, {}", pods, podWith(), spec, rest));
}

inline std::string groupsOf(const std::string& metadata, int replicas, int size, std::string_view spec = "") {
    return object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", metadata,
                  fmt::format("spec: {{replicas: {}, leaderWorkerTemplate: {{size: {}, workerTemplate: {}}}, {}}}",
                              replicas, size, podWith(), spec));
}

inline std::string volcanoJob(int pods, std::string_view spec = "") {
    return object("batch.volcano.sh/v1alpha1", "Job", "v",
                  fmt::format("spec: {{tasks: [{{replicas: {}, template: {}}}], {}}}", pods, podWith(), spec));
}

} // namespace cutlist::test
