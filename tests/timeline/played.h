#pragma once

#include "formats/timeline/resolve.h"
#include "simulate/timeline/replay.h"
#include "support/manifests.h"

#include <algorithm>

namespace cutlist::test {

/// Manifests, replayed on the frozen catalog.
struct Played {
    explicit Played(const std::string& yaml, const Overrides& overrides = {.bare = true}, std::uint64_t seed = 1)
        : timeline(resolveTimeline(Sources{{sourceFromText("test.yaml", yaml)}}, overrides)),
          log(replay(*frozenPlanner(), timeline, seed)) {}

    int workloadOf(const PodLife& pod) const { return log.templates[pod.podTemplate].workload; }

    template <typename Counts>
    std::int64_t countPods(Counts counts) const {
        return std::ranges::count_if(log.pods, counts);
    }

    Timeline timeline;
    ReplayLog log;
};

inline std::string timelineOf(std::string_view fields) {
    return scenario(fmt::format("zones: [us-east-1a, us-east-1b, us-east-1c], timeline: {{{}}}", fields));
}

inline std::string budgetOf(std::string_view app, std::string_view bound) {
    return object("policy/v1", "PodDisruptionBudget", app,
                  fmt::format("spec: {{selector: {{matchLabels: {{app: {}}}}}, {}}}", app, bound));
}

inline std::string hpaOf(std::string_view name, int least, int most, std::string_view rest = "") {
    return object("autoscaling/v2", "HorizontalPodAutoscaler", name,
                  fmt::format("spec: {{scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {}}}, "
                              "minReplicas: {}, maxReplicas: {}, {}}}",
                              name, least, most, rest));
}

inline std::string cronScalerOf(std::string_view name, std::string_view start, std::string_view end, int replicas) {
    return object(
        "keda.sh/v1alpha1", "ScaledObject", name,
        fmt::format("spec: {{scaleTargetRef: {{name: {}}}, triggers: [{{type: cron, metadata: {{timezone: UTC, "
                    "start: '{}', end: '{}', desiredReplicas: '{}'}}}}]}}",
                    name, start, end, replicas));
}

inline std::string cronJobOf(std::string_view name, std::string_view schedule, std::string_view requests,
                             std::string_view spec = "", std::string_view jobSpec = "") {
    return object("batch/v1", "CronJob", name,
                  fmt::format("spec: {{schedule: '{}', jobTemplate: {{spec: {{template: {{{}}}, {}}}}}, {}}}", schedule,
                              podSpec(requests, "restartPolicy: Never"), jobSpec, spec));
}

/// Each of its pods has a volume of its own.
inline std::string statefulSetOf(std::string_view name, int replicas, std::string_view requests,
                                 std::string_view spec = "") {
    return object("storage.k8s.io/v1", "StorageClass", "gp3",
                  "provisioner: ebs.csi.aws.com, volumeBindingMode: WaitForFirstConsumer") +
           object("apps/v1", "StatefulSet", name,
                  fmt::format("spec: {{replicas: {1}, selector: {{matchLabels: {{app: {0}}}}}, template: {{metadata: "
                              "{{labels: {{app: {0}}}}}, {2}}}, volumeClaimTemplates: [{{metadata: {{name: data}}, "
                              "spec: {{storageClassName: gp3}}}}], {3}}}",
                              name, replicas, podSpec(requests, ""), spec));
}

/// The text with its first `from` replaced.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace cutlist::test
