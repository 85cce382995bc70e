#include "formats/export/clean.h"

#include "formats/export/objects.h"
#include "formats/export/redact.h"
#include "formats/kinds/table.h"

namespace cutlist {
namespace {

/// Moves these keys to the front, in this order.
void putFirst(Value& map, Names keys) {
    std::ranges::stable_sort(map.members(), {},
                             [&](const Value::Member& member) { return std::ranges::find(keys, member.key); });
}

void keepPlannedStatus(Value& object) {
    const Kind* kind = findKind(object["apiVersion"].text(), object["kind"].text());
    // A budget's status of zeros, which no controller has worked out.
    const bool neverCounted = object["status"]["expectedPods"] == 0 && object["status"]["observedGeneration"].isNull();
    if (Value* status = existing(object, {"status"}); status && kind && !kind->status.front().empty() && !neverCounted)
        std::erase_if(status->members(),
                      [&](const Value::Member& member) { return !isAmong(member.key, kind->status); });
    else
        object.remove({"status"});
    object.remove({"status", "applicationState", "errorMessage"});
    object.remove({"status", "state", "message"});
    if (Value* conditions = existing(object, {"status", "conditions"})) {
        std::erase_if(conditions->items(), [](const Value& condition) {
            return !isAmong(condition["type"].text(), {"Complete", "Failed", "Suspended"});
        });
        for (Value& condition : conditions->items())
            keepOnly(condition, {"type", "status"});
    }
}

template <typename Predicate>
void dropMarks(Value& object, const char* field, Predicate isMark) {
    if (Value* marks = existing(object, {"metadata", field}))
        std::erase_if(marks->members(), isMark);
    if (object["metadata"][field].members().empty())
        object.remove({"metadata", field});
}

bool isServerAnnotation(const Value::Member& annotation) {
    return annotation.key == "kubectl.kubernetes.io/last-applied-configuration" ||
           annotation.key.starts_with("karpenter.sh/nodepool-hash") ||
           annotation.key.starts_with("karpenter.k8s.aws/ec2nodeclass-hash") ||
           annotation.key.starts_with("eks.amazonaws.com/nodeclass-hash");
}

bool isDeployersMark(const Value::Member& mark) {
    return mark.key.starts_with("meta.helm.sh/") ||
           (mark.key == "app.kubernetes.io/managed-by" && mark.value.text() == "Helm") ||
           isAmong(mark.key, {"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance",
                              "kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace",
                              "helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace"});
}

/// Generators leave an empty status in manifests, or one of zeros.
bool saysAnything(const Value& status) {
    return !isAmong(status.text(), {"", "0", "false"}) || std::ranges::any_of(status.items(), saysAnything) ||
           std::ranges::any_of(status.members(), saysAnything, &Value::Member::value);
}

} // namespace

bool isLiveObject(const Value& object) {
    const Value& metadata = object["metadata"];
    const bool bound = object["kind"].text() == "Pod" && !object["spec"]["nodeName"].text().empty();
    return bound || saysAnything(object["status"]) || !metadata["ownerReferences"].items().empty() ||
           !metadata["annotations"]["kubectl.kubernetes.io/last-applied-configuration"].isNull() ||
           std::ranges::any_of(Names{"uid", "resourceVersion", "creationTimestamp", "managedFields"},
                               [&](std::string_view key) { return !metadata[key].isNull(); });
}

void dropServerFields(Value& object) {
    keepPlannedStatus(object);
    putFirst(object, {"apiVersion", "kind", "metadata", "spec"});
    dropMarks(object, "annotations", isServerAnnotation);
    const bool ownerless = isPoolOrNodeClass(object);
    // Pods queue by their age, and pods and nodes that are being deleted count differently.
    const bool timed = isAmong(object["kind"].text(), {"Pod", "Node"});
    Value* metadata = existing(object, {"metadata"});
    if (!metadata)
        return;
    std::erase_if(metadata->members(), [&](const Value::Member& member) {
        return member.value.isNull() ||
               isAmong(member.key, {"uid", "resourceVersion", "generation", "managedFields", "selfLink", "finalizers",
                                    "deletionGracePeriodSeconds"}) ||
               (!timed && isAmong(member.key, {"creationTimestamp", "deletionTimestamp"})) ||
               (ownerless && isAmong(member.key, {"namespace", "ownerReferences"}));
    });
    putFirst(*metadata, {"name", "namespace", "labels", "annotations"});
}

void cleanLiveObject(Value& object) {
    dropServerFields(object);
    if (isPoolOrNodeClass(object)) {
        dropMarks(object, "labels", isDeployersMark);
        dropMarks(object, "annotations", isDeployersMark);
        return;
    }
    redact(object);
    if (Value* owners = existing(object, {"metadata", "ownerReferences"}))
        for (Value& owner : owners->items())
            keepOnly(owner, {"apiVersion", "kind", "name", "controller"});
}

void noteUserData(const Value& object, const Location& location, Findings& findings) {
    if (isPoolOrNodeClass(object) && !object["spec"]["userData"].text().empty())
        findings.push_back({Severity::Info, "user-data-kept",
                            sayObject({object["kind"].text(), "", object["metadata"]["name"].text()}) +
                                " keeps its userData, since its nodes could not start without it",
                            "read it before you share the file", location});
}

} // namespace cutlist
