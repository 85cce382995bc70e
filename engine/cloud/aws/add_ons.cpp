#include "cloud/aws/add_ons.h"

#include "cloud/aws/auto_mode_pools.h"
#include "cloud/aws/keys.h"
#include "core/among.h"
#include "core/quantity.h"
#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::aws {
namespace {

struct AddOn {
    const char* name;
    bool installed;
    Resources requests;
    bool hostNetwork = true;
};

bool claimsEbs(const Project& project) {
    const auto isEbs = [](const AttachedVolume& volume) {
        return isAmong(volume.driver, {ebsDriver, "kubernetes.io/aws-ebs"});
    };
    return std::ranges::any_of(project.workloads, [&](const Workload& workload) {
        return std::ranges::any_of(workload.sets,
                                   [&](const PodSet& set) { return std::ranges::any_of(set.spec->attached, isEbs); });
    });
}

/// Such a dump has every DaemonSet that the cluster runs.
bool isDumpWithDaemons(const Project& project) {
    return project.isRunningCluster() &&
           (!project.daemonSets.empty() ||
            std::ranges::any_of(project.nodes, [](const RunningNode& node) { return !node.daemonPods.empty(); }));
}

bool hasOrdinaryNodes(const Project& project) {
    return !project.rangedGroups.empty() ||
           std::ranges::any_of(project.pools, [](const NodePool& pool) { return !isAutoMode(pool); }) ||
           std::ranges::any_of(project.nodes, [](const RunningNode& node) { return !isAutoMode(node); });
}

DaemonSet daemonSetOf(const AddOn& addOn) {
    constexpr std::int64_t systemNodeCritical = 2'000'001'000;
    auto spec = std::make_shared<PodSpec>();
    spec->ns = "kube-system";
    spec->requests = addOn.requests;
    spec->requests.set(resource::pods, 1);
    spec->requiredTerms = {
        {{label::os, Operator::In, {"linux"}}, {computeTypeKey, Operator::NotIn, {"fargate", "hybrid", "auto"}}}};
    spec->tolerations = {{.exists = true}};
    spec->priority = systemNodeCritical;
    spec->hostNetwork = addOn.hostNetwork;
    return {.name = std::string("kube-system/") + addOn.name, .spec = std::move(spec)};
}

} // namespace

const DaemonSet* findDaemonSet(const Project& project, std::string_view name) {
    const auto found = std::ranges::find(project.daemonSets, name,
                                         [](const DaemonSet& one) -> std::string_view { return one.origin.id.name; });
    return found == project.daemonSets.end() ? nullptr : &*found;
}

void assumeAddOns(Project& project, const ClusterConfig& config) {
    if (!project.scenario.eks.addOns || !hasOrdinaryNodes(project) || isDumpWithDaemons(project))
        return;
    // Cilium may stand in for both the network plug-in and kube-proxy.
    const bool byDefault = config.defaultAddOns && !findDaemonSet(project, "cilium");
    const AddOn addOns[] = {
        {"aws-node", byDefault || config.addOns.contains("vpc-cni"), {{resource::cpu, 50}}},
        {"kube-proxy", byDefault || config.addOns.contains("kube-proxy"), {{resource::cpu, 100}}},
        {"ebs-csi-node",
         config.addOns.contains("aws-ebs-csi-driver") || claimsEbs(project),
         {{resource::cpu, 30}, {resource::memory, 104 * mebibyte}},
         false},
        {"eks-pod-identity-agent", config.addOns.contains("eks-pod-identity-agent"), {}},
    };
    std::vector<std::string> names;
    Resources total;
    for (const AddOn& addOn : addOns) {
        if (!addOn.installed || findDaemonSet(project, addOn.name))
            continue;
        names.emplace_back(addOn.name);
        total.add(project.daemonSets.emplace_back(daemonSetOf(addOn)).spec->requests);
    }
    if (!names.empty())
        project.findings.push_back(
            {Severity::Info, "add-ons-assumed",
             fmt::format("each Linux node is assumed to run EKS's {}: {}m of CPU and {}", join(names, ", "),
                         total[resource::cpu], sayCount(total[resource::pods], "pod")),
             "add the cluster's DaemonSets, or set spec.eks.addOns to false in a Scenario", config.origin.location});
}

} // namespace cutlist::aws
