#include "formats/reading/pod_making.h"

#include "core/among.h"
#include "formats/editing/to_value.h"
#include "model/requirement.h"

#include <algorithm>

namespace cutlist {
namespace {

void layOverByName(Value& base, const Value& patch) {
    for (const Value& item : patch.items()) {
        const auto named = std::ranges::find_if(
            base.items(), [&](const Value& other) { return other["name"].text() == item["name"].text(); });
        if (named == base.items().end() || item["name"].isNull())
            base.append(item);
        else
            layOver(*named, item);
    }
}

Value fieldsIn(const Field& holder, Words keys) {
    Value kept = Value::map();
    for (const Field& field : holder.members())
        if (field && isAmong(field.name(), keys))
            kept.set(std::string(field.name()), field.value());
    return kept;
}

Path requiredTermsOf(const char* affinity) {
    return {"spec", "affinity", affinity, "requiredDuringSchedulingIgnoredDuringExecution"};
}

} // namespace

void layOver(Value& base, const Value& patch) {
    if (!patch.isNull() && !(base.isMap() && patch.isMap())) {
        base = patch;
        return;
    }
    for (const Value::Member& member : patch.members()) {
        if (!base.find(member.key))
            base.members().push_back(member);
        else if (member.value.isList() && base[member.key].isList() &&
                 isAmong(member.key, {"containers", "initContainers", "volumes", "replicatedJobs"}))
            layOverByName(base.ensure({member.key}), member.value);
        else
            layOver(base.ensure({member.key}), member.value);
    }
}

void layOver(Value& base, const Path& path, const Value& patch) {
    if (!patch.isNull())
        layOver(base.ensure(path), patch);
}

Value placementIn(const Field& holder) {
    holder.suspectKeys({"nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "resources"});
    return fieldsIn(holder, {"nodeSelector", "affinity", "tolerations", "topologySpreadConstraints",
                             "priorityClassName", "runtimeClassName", "hostNetwork", "serviceAccountName",
                             "schedulerName", "schedulingGroup", "terminationGracePeriodSeconds"});
}

Value podSpecIn(const Field& holder) {
    Value spec = placementIn(holder);
    for (const char* list : {"containers", "initContainers", "volumes", "resourceClaims"})
        if (!holder[list].items().empty())
            spec.set(list, holder[list].value());
    return spec;
}

Value metadataIn(const Field& holder) {
    return fieldsIn(holder, {"labels", "annotations"});
}

Value containerAsking(const std::string& name, const std::string& cpu, const std::string& memory) {
    Value container = Value::map({{"name", name}});
    if (!cpu.empty())
        container.ensure({"resources", "requests", resource::cpu}) = cpu;
    if (!memory.empty())
        container.ensure({"resources", "requests", resource::memory}) = memory;
    return container;
}

void addContainer(Value& pod, const Value& container, const char* list) {
    layOver(pod, {"spec"}, Value::map({{list, Value::list({container})}}));
}

void addContainerWith(Value& pod, const std::string& name, const Field& resources) {
    addContainer(pod, Value::map({{"name", name}, {"resources", resources.value()}}));
}

void addOwnVolume(Value& pod, const std::string& name, const Value& storageClass) {
    Value volume = Value::map({{"name", name}});
    volume.ensure({"ephemeral", "volumeClaimTemplate", "spec", "storageClassName"}) = storageClass;
    pod.ensure({"spec", "volumes"}).append(std::move(volume));
}

void keepApart(Value& pod, const Labels& labels, const std::string& topology, bool required) {
    Value term =
        Value::map({{"topologyKey", topology}, {"labelSelector", Value::map({{"matchLabels", toValue(labels)}})}});
    if (required)
        return pod.ensure(requiredTermsOf("podAntiAffinity")).append(std::move(term));
    pod.ensure({"spec", "affinity", "podAntiAffinity", "preferredDuringSchedulingIgnoredDuringExecution"})
        .append(Value::map({{"weight", 100}, {"podAffinityTerm", std::move(term)}}));
}

void addExclusiveDomain(Value& pod, const std::string& topology, const Labels& labels,
                        const std::vector<std::string>& keys) {
    const auto has = [&](const char* affinity) {
        return std::ranges::any_of(pod.at(requiredTermsOf(affinity)).items(),
                                   [&](const Value& term) { return term["topologyKey"].text() == topology; });
    };
    if (topology.empty() || (has("podAffinity") && has("podAntiAffinity")))
        return;
    const auto add = [&](const char* affinity, const Term& expressions) {
        pod.ensure(requiredTermsOf(affinity))
            .append(Value::map({{"topologyKey", topology},
                                {"labelSelector", Value::map({{"matchExpressions", toValue(expressions)}})}}));
    };
    Term own;
    for (const std::string& key : keys) {
        own.push_back({key, Operator::In, {labels.at(key)}});
        add("podAntiAffinity", {{keys.back(), Operator::Exists, {}}, {key, Operator::NotIn, {labels.at(key)}}});
    }
    add("podAffinity", own);
}

Value withoutLines(Value value) {
    value.span = {};
    for (Value& item : value.items())
        item = withoutLines(std::move(item));
    for (Value::Member& member : value.members())
        member = {std::move(member.key), withoutLines(std::move(member.value))};
    return value;
}

} // namespace cutlist
