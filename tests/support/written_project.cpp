#include "support/written_project.h"

#include "analysis/cost/cost.h"
#include "catalog/store.h"
#include "formats/editing/editing.h"
#include "formats/input/read_project.h"
#include "support/frozen_catalog.h"

namespace cutlist::test {
namespace {

std::string line(const std::string& indent, const std::string& field) {
    return field.empty() ? "" : indent + field + "\n";
}

std::string head(const std::string& apiVersion, const std::string& kind, const std::string& metadata) {
    return "---\napiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {" + metadata + "}\n";
}

} // namespace

std::shared_ptr<const Planner> frozenPlanner() {
    static const auto planner = std::make_shared<const Planner>(loadCatalog(frozenCatalogFolder(), Scenario()));
    return planner;
}

std::string scenarioText(const std::string& spec) {
    return head("cutlist/v1", "Scenario", "name: test") + "spec: {region: us-east-1, " + spec + "}\n";
}

std::string poolText(const std::string& name, const std::vector<std::string>& requirements, const std::string& spec,
                     const std::string& nodeSpec) {
    std::string text = head("karpenter.sh/v1", "NodePool", "name: " + name) + "spec:\n" + line("  ", spec) +
                       "  template:\n    spec:\n" + line("      ", nodeSpec) +
                       "      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}\n"
                       "      requirements:\n";
    for (const std::string& requirement : requirements)
        text += "        - {" + requirement + "}\n";
    return text;
}

std::string deploymentText(const std::string& name, int replicas, const std::string& requests,
                           const std::string& podSpec) {
    return head("apps/v1", "Deployment", "name: " + name) + "spec:\n  replicas: " + std::to_string(replicas) +
           "\n  selector: {matchLabels: {app: " + name + "}}\n  template:\n    metadata: {labels: {app: " + name +
           "}}\n    spec:\n" + line("      ", podSpec) +
           "      containers: [{name: main, image: example, resources: {limits: {" + requests + "}}}]\n";
}

std::string runningNodeText(const std::string& name, const std::string& pool, const std::string& zone,
                            const std::string& deployment) {
    return head("v1", "Node",
                "name: " + name + ", labels: {karpenter.sh/nodepool: " + pool +
                    ", topology.kubernetes.io/zone: " + zone +
                    ", node.kubernetes.io/instance-type: m5.xlarge, karpenter.k8s.aws/instance-family: m5, "
                    "karpenter.sh/capacity-type: on-demand, kubernetes.io/arch: amd64}") +
           "status: {capacity: {cpu: 4, memory: 15Gi, pods: 58}, allocatable: {cpu: 3920m, memory: 14Gi, pods: 58}}\n" +
           head("v1", "Pod",
                "name: pod-on-" + name + ", labels: {app: " + deployment +
                    "}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, controller: true, name: " +
                    deployment + "}]") +
           "spec: {nodeName: " + name + ", containers: [{name: main, resources: {requests: {cpu: 1}}}]}\n";
}

std::string instanceTypes(const std::string& values) {
    return "key: node.kubernetes.io/instance-type, operator: In, values: [" + values + "]";
}

std::string families(const std::string& values) {
    return "key: karpenter.k8s.aws/instance-family, operator: In, values: [" + values + "]";
}

std::string capacityTypes(const std::string& values) {
    return "key: karpenter.sh/capacity-type, operator: In, values: [" + values + "]";
}

WrittenProject::WrittenProject(const std::string& text, const PlanOptions& options, const Overrides& given)
    : WrittenProject(Sources{{sourceFromText("project.yaml", text)}}, options, given) {}

WrittenProject::WrittenProject(Sources text, const PlanOptions& options, Overrides given)
    : sources(std::move(text)), overrides(std::move(given)),
      project(std::make_shared<const Project>(readProject(sources, overrides))), planner(frozenPlanner()),
      plan(planner->plan(*project, options)) {}

WrittenProject WrittenProject::edited(const Edits& edits) const {
    return {applyEdits(sources, edits), plan.options, overrides};
}

double WrittenProject::perMonth() const {
    return billOf(*project, plan, planner->catalog()).perMonth();
}

} // namespace cutlist::test
