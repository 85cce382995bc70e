#include "formats/kinds/mapped_kinds.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/operators.h"
#include "formats/reading/pod_making.h"
#include "formats/reading/pod_roles.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

using DottedPath = std::vector<std::string>;

/// One part of a kind's pods.
struct MappedPart {
    DottedPath pods;
    bool onlyResources = false;
    DottedPath replicas = {};
    std::int64_t count = 1; ///< Where `replicas` leads to nothing.
    DottedPath maxReplicas = {};
};

struct KindMappings {
    std::map<std::string, std::vector<MappedPart>> byKey;
};

DottedPath readDottedPath(const Field& field) {
    if (!field)
        return {};
    const DottedPath steps = split(field.text(), '.');
    if (isAmong("", steps) || field.text().find_first_of("[]{}$ ") != std::string::npos ||
        std::ranges::count(steps, "*") > 1)
        field.failAs("a path of keys", "write it as spec.template, spec.roles.0.template or spec.roles.*.template");
    return steps;
}

MappedPart readMappedPart(const Field& entry) {
    entry.expectKeys({"template", "resources", "replicas", "maxReplicas"});
    if (static_cast<bool>(entry["template"]) == static_cast<bool>(entry["resources"]))
        entry.fail(
            "a kind's entry needs either template or resources",
            "write it as {template: spec.template, replicas: spec.replicas}, or [] for a kind that runs no pods");
    MappedPart part{readDottedPath(entry[entry["template"] ? "template" : "resources"]), !entry["template"]};
    if (parseNumber(entry["replicas"].text()))
        part.count = entry["replicas"].count().value();
    else
        part.replicas = readDottedPath(entry["replicas"]);
    part.maxReplicas = readDottedPath(entry["maxReplicas"]);
    if (!isAmong("*", part.pods) && (isAmong("*", part.replicas) || isAmong("*", part.maxReplicas)))
        entry.fail("the path of the replicas has a *, and that of the pods has none", "put it in both, or in neither");
    return part;
}

/// The path within one object, with `each` for the star.
Path pathWithin(const Value& object, const DottedPath& steps, const PathStep& each) {
    Path path;
    for (const std::string& step : steps) {
        const auto index = object.at(path).isList() ? parseInteger(step) : std::nullopt;
        if (step == "*")
            path.push_back(each);
        else if (index && *index >= 0 && *index <= maxPods)
            path.emplace_back(static_cast<int>(*index));
        else
            path.emplace_back(step);
    }
    return path;
}

/// What the star stands for, in turn. A path without one is taken once.
Path stepsOfStar(const Value& object, const DottedPath& steps) {
    const auto star = std::ranges::find(steps, "*");
    if (star == steps.end())
        return {0};
    const Value& holder = object.at(pathWithin(object, {steps.begin(), star}, 0));
    Path each;
    for (int index = 0; index < std::ssize(holder.items()); ++index)
        each.emplace_back(index);
    for (const Value::Member& member : holder.members())
        each.emplace_back(member.key);
    return each;
}

PodSet mappedPodsAt(const Object& object, const Path& path, bool onlyResources, Reading& reading) {
    const Field found = object.root.at(path);
    PodSet set;
    Value pod;
    if (onlyResources) {
        pod.set("spec", placementIn(object.root.at({path.begin(), path.end() - 1})));
        addContainerWith(pod, "main", found);
        set.resourcesPath = path;
    } else if (found["spec"]) {
        pod = Value::map({{"metadata", metadataIn(found["metadata"])}, {"spec", found["spec"].value()}});
        set.specPath = path / "spec";
    } else {
        pod.set("spec", podSpecIn(found));
        set.specPath = path;
    }
    if (pod["spec"]["containers"].isNull())
        found.fail(fmt::format("{} has no containers, so it is no pod template", toString(path)),
                   "correct the path under the Scenario's kinds, or give that of the resources instead");
    set.spec = reading.podSpec(found.with(pod), object);
    return set;
}

std::string mappedRoleName(const Value& object, const MappedPart& part, const PathStep& each) {
    const auto star = std::ranges::find(part.pods, "*");
    if (star == part.pods.end())
        return part.pods[part.pods.size() - std::min<std::size_t>(part.pods.size(), 2)];
    if (const auto* key = std::get_if<std::string>(&each))
        return *key;
    const Value& name = object.at(pathWithin(object, {part.pods.begin(), star + 1}, each))["name"];
    return name.text().empty() ? std::to_string(std::get<int>(each)) : name.text();
}

const std::vector<MappedPart>* findMapping(const ObjectId& id, Reading& reading) {
    const auto& mappings = reading.state<KindMappings>().byKey;
    for (const std::string& key : {mappingKeyOf(id), id.kind})
        if (const auto found = mappings.find(key); found != mappings.end())
            return &found->second;
    return nullptr;
}

} // namespace

std::string mappingKeyOf(const ObjectId& id) {
    return id.group.empty() ? id.kind : id.kind + "." + id.group;
}

void readKindMappings(const Field& kinds, Reading& reading) {
    KindMappings mappings;
    for (const Field& entry : kinds.members()) {
        const std::string key(entry.name());
        if (const std::size_t dot = key.find('.');
            dot != std::string::npos && findKind(key.substr(dot + 1) + "/", key.substr(0, dot)))
            entry.report(Severity::Info, "kind-has-reader", key + " has a reader of its own, so this entry is not used",
                         "remove it");
        std::vector<MappedPart>& parts = mappings.byKey[key];
        for (const Field& part : entry.value().isList() ? entry.items() : std::vector{entry})
            parts.push_back(readMappedPart(part));
    }
    reading.state<KindMappings>() = std::move(mappings);
}

bool isMappedKind(const ObjectId& id, Reading& reading) {
    return findMapping(id, reading) != nullptr;
}

// The first part that has a path of replicas gives the workload's.
void readMappedObject(const Object& object, Reading& reading) {
    const std::vector<MappedPart>& parts = *findMapping(object.origin.id, reading);
    const Value& root = object.root.value();
    std::vector<PodRole> roles;
    for (const MappedPart& part : parts) {
        for (const PathStep& each : stepsOfStar(root, part.pods)) {
            const Path path = pathWithin(root, part.pods, each);
            if (root.at(path).isNull())
                continue;
            const auto countAt = [&](const DottedPath& steps) {
                return steps.empty() ? std::nullopt : object.root.at(pathWithin(root, steps, each)).count();
            };
            const bool first = std::ranges::none_of(roles, &PodRole::scales);
            roles.push_back({mappedPodsAt(object, path, part.onlyResources, reading),
                             countAt(part.replicas).value_or(part.count), countAt(part.maxReplicas),
                             pathWithin(root, part.replicas, each), first && !part.replicas.empty()});
            roles.back().set.role = mappedRoleName(root, part, each);
        }
    }
    if (roles.empty()) {
        if (!parts.empty())
            reading.leaveUnread(object, "nothing stands at the paths that the Scenario's kinds give",
                                fmt::format("check {}", join(parts.front().pods, ".")));
        return;
    }
    if (roles.size() == 1)
        roles.front().scales = true;
    addRoles(object, std::move(roles), reading);
    noteOperated(object, reading);
}

} // namespace cutlist
