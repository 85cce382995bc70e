#include "remote/cluster/resources.h"

#include "formats/export/objects.h"
#include "remote/url.h"

#include <fmt/core.h>

namespace cutlist {

std::span<const ApiKind> plannedKinds() {
    // Keep resources/rbac/reader.yaml in step; a test compares the two.
    static const std::vector<ApiKind> kinds{
        {"EC2NodeClass", "karpenter.k8s.aws", "ec2nodeclasses", {"v1", "v1beta1"}},
        {"AWSNodeTemplate", "karpenter.k8s.aws", "awsnodetemplates", {"v1alpha1"}},
        {"NodeClass", "eks.amazonaws.com", "nodeclasses", {"v1"}},
        {"NodePool", "karpenter.sh", "nodepools", {"v1", "v1beta1"}},
        {"Provisioner", "karpenter.sh", "provisioners", {"v1alpha5"}},
        {"NodeOverlay", "karpenter.sh", "nodeoverlays", {"v1alpha1"}},
        {"Namespace", "", "namespaces", {"v1"}},
        {"LimitRange", "", "limitranges", {"v1"}},
        {"PriorityClass", "scheduling.k8s.io", "priorityclasses", {"v1"}},
        {"StorageClass", "storage.k8s.io", "storageclasses", {"v1"}},
        {"PersistentVolume", "", "persistentvolumes", {"v1"}},
        {"PersistentVolumeClaim", "", "persistentvolumeclaims", {"v1"}},
        {"DaemonSet", "apps", "daemonsets", {"v1"}},
        {"Deployment", "apps", "deployments", {"v1"}},
        {"ReplicaSet", "apps", "replicasets", {"v1"}},
        {"StatefulSet", "apps", "statefulsets", {"v1"}},
        {"CronJob", "batch", "cronjobs", {"v1"}},
        {"Job", "batch", "jobs", {"v1"}},
        {"Rollout", "argoproj.io", "rollouts", {"v1alpha1"}},
        {"LeaderWorkerSet", "leaderworkerset.x-k8s.io", "leaderworkersets", {"v1"}},
        {"RayCluster", "ray.io", "rayclusters", {"v1"}},
        {"RayJob", "ray.io", "rayjobs", {"v1"}},
        {"RayService", "ray.io", "rayservices", {"v1"}},
        {"SparkApplication", "sparkoperator.k8s.io", "sparkapplications", {"v1beta2"}},
        {"ScheduledSparkApplication", "sparkoperator.k8s.io", "scheduledsparkapplications", {"v1beta2"}},
        {"Job", "batch.volcano.sh", "jobs", {"v1alpha1"}},
        {"OpenModel", "llmaz.io", "openmodels", {"v1alpha1"}},
        {"HorizontalPodAutoscaler", "autoscaling", "horizontalpodautoscalers", {"v2", "v1"}},
        {"ScaledObject", "keda.sh", "scaledobjects", {"v1alpha1"}},
        {"PodDisruptionBudget", "policy", "poddisruptionbudgets", {"v1"}},
        // Nodes follow pods, so that a pod bound to a node launched meanwhile still finds it.
        {"Pod", "", "pods", {"v1"}},
        {"Node", "", "nodes", {"v1"}},
        {"RuntimeClass", "node.k8s.io", "runtimeclasses", {"v1"}, "runtimeClassName"},
    };
    return kinds;
}

std::string ApiResource::apiVersion() const {
    return kind->group.empty() ? version : fmt::format("{}/{}", kind->group, version);
}

std::string ApiResource::path() const {
    return fmt::format("/{}/{}/{}", kind->group.empty() ? "api" : "apis", apiVersion(), kind->plural);
}

std::string ApiResource::path(const ObjectId& object) const {
    std::string list = path();
    if (!object.ns.empty())
        list.insert(list.rfind('/'), "/namespaces/" + percentEncode(object.ns));
    return list + "/" + percentEncode(object.name);
}

std::optional<ApiResource> findResource(std::string_view apiVersion, std::string_view kind) {
    for (const ApiKind& known : plannedKinds())
        if (known.kind == kind && known.group == apiGroupOf(apiVersion))
            for (const std::string_view version : known.versions)
                if (ApiResource resource{&known, std::string(version)}; resource.apiVersion() == apiVersion)
                    return resource;
    return {};
}

} // namespace cutlist
