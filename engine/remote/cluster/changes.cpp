#include "remote/cluster/changes.h"

#include "core/text.h"
#include "formats/export/clean.h"
#include "formats/export/crd_form.h"
#include "formats/export/objects.h"
#include "formats/export/redact.h"
#include "remote/cluster/client.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

/// The list as a map by each item's `key`; null when keys are missing or repeat.
Value byKey(const Value& list) {
    Value map = Value::map();
    for (const Value& item : list.items()) {
        const std::string& key = item["key"].text();
        if (key.empty() || map.find(key))
            return {};
        Value rest = item;
        rest.remove({"key"});
        map.set(key, std::move(rest));
    }
    return map;
}

template <typename Visit>
void forEachKey(const Value& before, const Value& after, Visit visit) {
    for (const Value::Member& member : after.members())
        visit(member.key, before[member.key], member.value);
    for (const Value::Member& member : before.members())
        if (!after.find(member.key))
            visit(member.key, member.value, Value());
}

void compareValues(const std::string& field, const Value& before, const Value& after,
                   std::vector<FieldChange>& changes) {
    if (before == after)
        return;
    const std::size_t known = changes.size();
    if ((before.isMap() || before.isNull()) && (after.isMap() || after.isNull())) {
        forEachKey(before, after, [&](const std::string& key, const Value& was, const Value& is) {
            compareValues(field.empty() ? key : field + "." + key, was, is, changes);
        });
    } else if (const Value old = byKey(before), now = byKey(after);
               before.isList() && after.isList() && old.isMap() && now.isMap()) {
        forEachKey(old, now, [&](const std::string& key, const Value& was, const Value& is) {
            if (was != is)
                changes.push_back({fmt::format("{}[{}]", field, key), was, is});
        });
    }
    if (changes.size() == known)
        changes.push_back({field, before, after});
}

std::vector<std::string> otherManagers(const Value& object, const Path& path) {
    Path fields{"fieldsV1"};
    for (const PathStep& step : path)
        fields.emplace_back("f:" + std::get<std::string>(step));
    std::vector<std::string> managers;
    for (const Value& entry : object["metadata"]["managedFields"].items())
        if (entry["manager"].text() != ClusterClient::fieldManager && !entry.at(fields).isNull())
            managers.push_back(entry["manager"].text());
    return managers;
}

void findStaying(const Value& value, Path& path, const Value& wanted, const Value& result,
                 std::vector<OwnedField>& staying) {
    for (const Value::Member& member : value.members()) {
        path.emplace_back(member.key);
        if (member.value.isMap())
            findStaying(member.value, path, wanted, result, staying);
        if (member.value.members().empty() && wanted.at(path).isNull() && !isCrdDefault(path, member.value))
            if (const std::vector<std::string> managers = otherManagers(result, path); !managers.empty())
                staying.push_back({toString(path), join(managers, ", ")});
        path.pop_back();
    }
}

} // namespace

std::vector<FieldChange> changedFields(Value before, Value after) {
    hideUnlisted(before, after);
    std::vector<FieldChange> changes;
    compareValues({}, before, after, changes);
    return changes;
}

Value managedPart(const Value& object) {
    if (takesGpuTerms(object))
        return gpuTermsOf(object);
    Value part = object;
    cleanLiveObject(part);
    return part;
}

std::vector<OwnedField> stayingFields(const Value& wanted, const Value& result) {
    std::vector<OwnedField> staying;
    Path path;
    findStaying(managedPart(result), path, wanted, result, staying);
    return staying;
}

std::string deployerOf(const Value& live) {
    const Value& labels = live["metadata"]["labels"];
    const Value& annotations = live["metadata"]["annotations"];
    if (const std::string& tracking = annotations["argocd.argoproj.io/tracking-id"].text(); !tracking.empty())
        return fmt::format("Argo CD (application {})", tracking.substr(0, tracking.find(':')));
    if (const std::string& application = labels["argocd.argoproj.io/instance"].text(); !application.empty())
        return fmt::format("Argo CD (application {})", application);
    for (const Value& entry : live["metadata"]["managedFields"].items())
        if (entry["manager"].text() == "argocd-controller")
            return "Argo CD";
    for (const auto& [prefix, kind] :
         {std::pair<std::string, const char*>{"kustomize", "Kustomization"}, {"helm", "HelmRelease"}})
        if (const std::string& name = labels[prefix + ".toolkit.fluxcd.io/name"].text(); !name.empty())
            return fmt::format("Flux ({} {}/{})", kind, labels[prefix + ".toolkit.fluxcd.io/namespace"].text(), name);
    if (const std::string& release = annotations["meta.helm.sh/release-name"].text();
        !release.empty() && labels["app.kubernetes.io/managed-by"].text() == "Helm")
        return fmt::format("Helm (release {}/{})", annotations["meta.helm.sh/release-namespace"].text(), release);
    return {};
}

} // namespace cutlist
