#pragma once

#include "formats/input/read_project.h"
#include "support/written_project.h"

#include <fmt/core.h>

// Short manifests with defaults, so that a test shows only what matters to it. Arguments are YAML in flow style.
namespace cutlist::test {

inline std::string object(std::string_view apiVersion, std::string_view kind, std::string_view metadata,
                          std::string_view rest) {
    return fmt::format("---\n{{apiVersion: {}, kind: {}, metadata: {{name: {}}}, {}}}\n", apiVersion, kind, metadata,
                       rest);
}

inline std::string scenario(std::string_view spec) {
    return object("cutlist/v1", "Scenario", "test", fmt::format("spec: {{region: us-east-1, {}}}", spec));
}

inline std::string pool(std::string_view types, std::string_view spec = "", std::string_view capacity = "on-demand",
                        std::string_view nodeSpec = "") {
    return object(
        "karpenter.sh/v1", "NodePool", "general",
        fmt::format("spec: {{template: {{spec: {{nodeClassRef: {{group: karpenter.k8s.aws, kind: EC2NodeClass, "
                    "name: default}}, requirements: [{{key: node.kubernetes.io/instance-type, operator: In, "
                    "values: [{}]}}, {{key: karpenter.sh/capacity-type, operator: In, values: [{}]}}], {}}}}}, {}}}",
                    types, capacity, nodeSpec, spec));
}

inline std::string podSpec(std::string_view requests, std::string_view rest) {
    return fmt::format("spec: {{containers: [{{name: main, image: main, resources: {{requests: {{{}}}}}}}], {}}}",
                       requests, rest);
}

inline std::string deployment(std::string_view name, int replicas, std::string_view requests,
                              std::string_view rest = "") {
    return object("apps/v1", "Deployment", name,
                  fmt::format("spec: {{replicas: {1}, selector: {{matchLabels: {{app: {0}}}}}, template: {{metadata: "
                              "{{labels: {{app: {0}}}}}, {2}}}}}",
                              name, replicas, podSpec(requests, rest)));
}

/// An m5.xlarge, which costs $0.192/h on demand.
inline std::string node(std::string_view name, std::string_view labels = "karpenter.sh/nodepool: general",
                        std::string_view capacity = "on-demand") {
    return object(
        "v1", "Node",
        fmt::format("{}, labels: {{node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: "
                    "us-east-1a, karpenter.sh/capacity-type: {}, {}}}",
                    name, capacity, labels),
        "status: {capacity: {cpu: 4, memory: 16Gi, pods: 58}, allocatable: {cpu: 3920m, memory: 14Gi, pods: 58}}");
}

/// A running pod of the Deployment `web`, which asks for 1 vCPU.
inline std::string webPod(std::string_view name, std::string_view nodeName, std::string_view annotations = "") {
    return object("v1", "Pod",
                  fmt::format("{}, labels: {{app: web}}, annotations: {{{}}}, ownerReferences: [{{apiVersion: apps/v1, "
                              "kind: Deployment, name: web, controller: true}}]",
                              name, annotations),
                  podSpec("cpu: 1", fmt::format("nodeName: {}", nodeName)));
}

/// Bare, and so for Karpenter alone, unless other overrides are given.
inline Project read(const std::string& yaml, const Overrides& overrides = {.bare = true}) {
    return readProject(Sources{{sourceFromText("test.yaml", yaml)}}, overrides);
}

inline Plan plan(const std::string& yaml, const PlanOptions& options = {}, const Control& control = {}) {
    return frozenPlanner()->plan(read(yaml), options, control);
}

/// "a:2 m5.large:1": each running node's name or launched node's type, with its count of pods.
inline std::string fleetOf(const Plan& plan) {
    std::string text;
    for (const PlannedNode& each : plan.nodes)
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", each.existing ? each.name : each.type->name,
                            each.podCount());
    return text;
}

} // namespace cutlist::test
