#include "formats/editing/starters.h"

#include "cloud/cloud.h"
#include "core/resources.h"
#include "formats/editing/object_edits.h"
#include "formats/editing/to_value.h"
#include "model/labels.h"

#include <algorithm>

namespace cutlist {
namespace {

Edit add(const std::string& apiVersion, const ObjectId& id, Value spec) {
    Value metadata = Value::map({{"name", id.name}});
    if (!id.ns.empty())
        metadata.set("namespace", id.ns);
    return {Edit::Action::Set,
            id,
            {},
            Value::map({{"apiVersion", apiVersion},
                        {"kind", id.kind},
                        {"metadata", std::move(metadata)},
                        {"spec", std::move(spec)}})};
}

Edits addPoolOf(const std::vector<ObjectEntry>& objects, const std::string& name, Term requirements, Value limits) {
    const auto isNodeClass = [](const ObjectEntry& entry) { return findCloudOfKind(entry.id.kind) != nullptr; };
    const auto existing = std::ranges::find_if(objects, isNodeClass);
    Edits edits = existing == objects.end() ? addNodeClass(objects) : Edits();
    const ObjectId nodeClass = edits.empty() ? existing->id : edits.back().object;
    const Cloud& cloud = cloudOfKind(nodeClass.kind);

    requirements = cloud.spell(std::move(requirements));
    requirements.insert(requirements.begin(), {{label::capacityType, Operator::In, {"spot", "on-demand"}},
                                               {label::arch, Operator::In, {"amd64"}}});
    Value spec;
    spec.ensure({"template", "spec"}) = Value::map(
        {{"nodeClassRef",
          Value::map({{"group", cloud.nodeClassKind().group}, {"kind", nodeClass.kind}, {"name", nodeClass.name}})},
         {"requirements", toValue(requirements)}});
    spec.set("limits", std::move(limits));
    edits.push_back(add("karpenter.sh/v1", freeId(objects, {"NodePool", "", name}), std::move(spec)));
    return edits;
}

Edit addPods(const ObjectId& id, Value spec, Value resources, const Value& toleration = {}) {
    const Value labels = Value::map({{"app", id.name}});
    Value container = Value::map({{"name", "main"}, {"image", "example.com/" + id.name}});
    if (!resources.isNull())
        container.set("resources", std::move(resources));
    spec.ensure({"selector", "matchLabels"}) = labels;
    spec.ensure({"template", "metadata", "labels"}) = labels;
    spec.ensure({"template", "spec", "containers"}).append(std::move(container));
    if (!toleration.isNull())
        spec.ensure({"template", "spec", "tolerations"}).append(toleration);
    return add("apps/v1", id, std::move(spec));
}

Value requests(const char* cpu, const char* memory = nullptr) {
    Value amounts = Value::map({{"cpu", cpu}});
    if (memory)
        amounts.set("memory", memory);
    return Value::map({{"requests", std::move(amounts)}});
}

Edit addDaemon(const ObjectId& id, Value resources) {
    return addPods(id, {}, std::move(resources), Value::map({{"operator", "Exists"}}));
}

} // namespace

Edits addScenario(const std::vector<ObjectEntry>& objects, const std::string& region) {
    return {add("cutlist/v1", freeId(objects, {"Scenario", "", "scenario"}), Value::map({{"region", region}}))};
}

Edits addNodeClass(const std::vector<ObjectEntry>& objects) {
    Value spec;
    spec.ensure({"amiSelectorTerms"}).append(Value::map({{"alias", "al2023@latest"}}));
    const NodeClassKind& kind = defaultCloud().nodeClassKind();
    return {add(kind.apiVersion(), freeId(objects, {kind.kind, "", "default"}), std::move(spec))};
}

Edits addPool(const std::vector<ObjectEntry>& objects) {
    const LabelKeys& keys = defaultCloud().keys();
    return addPoolOf(objects, "general",
                     {{keys.category, Operator::In, {"c", "m", "r"}},
                      {keys.generation, Operator::Gt, {"4"}},
                      {keys.cpu, Operator::Lt, {"33"}}},
                     Value::map({{"cpu", "1000"}}));
}

Edits addGpuPool(const std::vector<ObjectEntry>& objects) {
    const LabelKeys& keys = defaultCloud().keys();
    Edits edits = addPoolOf(objects, "gpu",
                            {{keys.gpuManufacturer, Operator::In, {"nvidia"}}, {keys.gpuCount, Operator::Lt, {"9"}}},
                            Value::map({{resource::nvidiaGpu, "32"}}));
    edits.back()
        .value.ensure({"spec", "template", "spec", "taints"})
        .append(Value::map({{"key", resource::nvidiaGpu}, {"effect", "NoSchedule"}}));
    return edits;
}

Edits addWorkload(const std::vector<ObjectEntry>& objects) {
    return {addPods(freeId(objects, {"Deployment", "default", "web"}), Value::map({{"replicas", 10}}),
                    requests("500m", "1Gi"))};
}

Edits addGpuWorkload(const std::vector<ObjectEntry>& objects) {
    Value resources = requests("3", "12Gi");
    resources.ensure({"limits", resource::nvidiaGpu}) = "1";
    return {addPods(freeId(objects, {"Deployment", "default", "inference"}), Value::map({{"replicas", 2}}),
                    std::move(resources),
                    Value::map({{"key", resource::nvidiaGpu}, {"operator", "Exists"}, {"effect", "NoSchedule"}}))};
}

Edits addDaemonSet(const std::vector<ObjectEntry>& objects) {
    return {addDaemon(freeId(objects, {"DaemonSet", "kube-system", "agent"}), requests("100m", "128Mi"))};
}

Edits addEksDaemonSets(const std::vector<ObjectEntry>& objects) {
    const std::pair<const char*, Value> daemons[] = {{"aws-node", requests("50m")},
                                                     {"kube-proxy", requests("100m")},
                                                     {"ebs-csi-node", requests("30m", "104Mi")},
                                                     {"eks-pod-identity-agent", {}}};
    Edits edits;
    for (const auto& [name, resources] : daemons)
        if (const ObjectId id{"DaemonSet", "kube-system", name}; freeId(objects, id) == id)
            edits.push_back(addDaemon(id, resources));
    return edits;
}

} // namespace cutlist
