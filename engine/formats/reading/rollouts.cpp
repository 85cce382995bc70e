#include "formats/reading/rollouts.h"

#include "core/text.h"
#include "formats/reading/pod_specs.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// Digests by the name of a setting. The text itself may be secret, and is not kept.
using Settings = std::map<std::string, std::size_t>;

struct ReplicaSetSettings {
    std::map<ObjectId, Settings> byId;
};

Settings settingsOf(const Value& podTemplate) {
    Settings settings;
    const auto note = [&](const std::string& name, const Value& value) {
        std::string text = value.text();
        for (const Value& item : value.items())
            text += item.text() + '\n';
        if (!text.empty())
            settings[name] = std::hash<std::string>()(text);
    };
    for (const Value::Member& annotation : podTemplate["metadata"]["annotations"].members())
        note("annotations/" + annotation.key, annotation.value);
    for (const Value& container : podTemplate["spec"]["containers"].items()) {
        const std::string& name = container["name"].text();
        note("command/" + name, container["command"]);
        note("arguments/" + name, container["args"]);
        for (const Value& variable : container["env"].items())
            note("environment/" + name + "/" + variable["name"].text(), variable["value"]);
    }
    return settings;
}

/// A LimitRange or a webhook may have given a pod what its template lacks, though never a device.
bool mayBeAdded(std::string_view name) {
    return name.find('/') == std::string_view::npos || name.starts_with("vpc.amazonaws.com/");
}

bool requestsDiffer(const Container& running, const Container& wanted, bool exact) {
    return std::ranges::any_of(wanted.requests,
                               [&](const auto& each) { return running.requests[each.first] != each.second; }) ||
           std::ranges::any_of(running.requests, [&](const auto& each) {
               return wanted.requests[each.first] != each.second && (exact || !mayBeAdded(each.first));
           });
}

/// With `exact`, they must also be as many.
template <typename List, typename Same = std::equal_to<>>
bool holdsAll(const List& running, const List& wanted, bool exact, Same same = {}) {
    return (!exact || running.size() == wanted.size()) && std::ranges::all_of(wanted, [&](const auto& each) {
               return std::ranges::any_of(running, [&](const auto& other) { return same(each, other); });
           });
}

bool placementDiffers(const PodSpec& running, const PodSpec& wanted, bool exact) {
    // Selectors are left out, since `matchLabelKeys` puts each pod's own revision into them.
    const auto sameSpread = [](const SpreadConstraint& one, const SpreadConstraint& other) {
        return one.key == other.key && one.maxSkew == other.maxSkew && one.required == other.required &&
               one.minDomains == other.minDomains && one.honorTaints == other.honorTaints;
    };
    const auto sameTerm = [](const PodAffinityTerm& one, const PodAffinityTerm& other) {
        return one.key == other.key && one.weight == other.weight;
    };
    const auto within = [&](const Term& one, const Term& other) { return holdsAll(other, one, exact); };
    return !holdsAll(running.nodeSelector, wanted.nodeSelector, exact) ||
           !holdsAll(running.requiredTerms, wanted.requiredTerms, exact, within) ||
           !holdsAll(running.preferredTerms, wanted.preferredTerms, exact) ||
           !holdsAll(running.tolerations, wanted.tolerations, exact) ||
           !holdsAll(running.spreads, wanted.spreads, exact, sameSpread) ||
           !holdsAll(running.affinity, wanted.affinity, exact, sameTerm) ||
           !holdsAll(running.antiAffinity, wanted.antiAffinity, exact, sameTerm);
}

/// The weightiest difference. `exact` is for a ReplicaSet's template; a pod has been through admission, which adds.
std::string differenceOf(const PodTemplate& running, const PodTemplate& wanted, bool exact) {
    if (exact && running.containers.size() != wanted.containers.size())
        return "containers";
    bool image = false;
    for (const Container& container : wanted.containers) {
        const auto same = std::ranges::find(running.containers, container.name, &Container::name);
        if (container.name.empty())
            continue;
        if (same == running.containers.end())
            return "containers";
        if (!running.resized && requestsDiffer(*same, container, exact))
            return "requests";
        // Admission may put a mirror before an image's name, or a digest after it.
        const std::string_view name = std::string_view(container.image).substr(container.image.rfind('/') + 1);
        const std::string_view runs = std::string_view(same->image).substr(0, same->image.find('@'));
        image = image ||
                (!name.empty() && !runs.empty() && same->image != container.image && (exact || !runs.ends_with(name)));
    }
    if (exact && running.podLevel.requests != wanted.podLevel.requests)
        return "requests";
    if (placementDiffers(running.spec, wanted.spec, exact))
        return "placement";
    if (running.priorityClass != wanted.priorityClass && (exact || !wanted.priorityClass.empty()))
        return "priority";
    if (exact && !holdsAll(running.spec.labels, wanted.spec.labels, false))
        return "labels";
    return image ? "image" : "";
}

std::string readBound(const Field& field) {
    std::string text = field.text("25%");
    if (parseInteger(std::string_view(text).substr(0, text.size() - (text.ends_with('%') ? 1 : 0))).value_or(-1) < 0)
        field.failAs("a number of pods or a percentage", "write it as in 1 or 25%");
    return text;
}

} // namespace

UpdateStrategy readSurge(const Field& bounds) {
    return {readBound(bounds["maxSurge"]), readBound(bounds["maxUnavailable"])};
}

void noteReplicaSet(const Object& object, Reading& reading) {
    if (object["spec"]["replicas"].text() != "0")
        reading.state<ReplicaSetSettings>().byId[object.origin.id] = settingsOf(object["spec"]["template"].value());
}

RolloutFinder::RolloutFinder(Reading& reading) : m_reading(reading) {
    for (const Workload& workload : reading.project.workloads)
        if (workload.origin.id.kind == "ReplicaSet")
            m_replicaSets.emplace(workload.origin.id, workload.sets.front().spec);
    for (const DaemonSet& daemonSet : reading.project.daemonSets)
        if (const auto& written = daemonSet.origin.written;
            written && (*written)["spec"]["updateStrategy"]["type"].text() != "OnDelete")
            m_daemonSets.emplace(daemonSet.name, &daemonSet);
}

std::string RolloutFinder::changeOf(const PodSpecPtr& running, const PodSpecPtr& wanted, bool exact) {
    const auto [known, isNew] = m_changes.try_emplace({running.get(), wanted.get()});
    if (isNew) {
        const PodSpecs& specs = m_reading.state<PodSpecs>();
        const PodTemplate* before = specs.templateOf(running);
        const PodTemplate* after = specs.templateOf(wanted);
        if (before && after)
            known->second = differenceOf(*before, *after, exact);
    }
    return known->second;
}

/// A setting that only one side has proves nothing, since an import leaves most of them out.
std::string RolloutFinder::settingChanged(const Workload& workload, const ObjectId& replicaSet) {
    const auto [known, isNew] = m_settingChanges.try_emplace(replicaSet);
    if (!isNew || !workload.origin.written)
        return known->second;
    const Settings& running = m_reading.state<ReplicaSetSettings>().byId[replicaSet];
    for (const auto& [name, digest] : settingsOf((*workload.origin.written)["spec"]["template"]))
        if (const auto found = running.find(name); found != running.end() && found->second != digest)
            known->second = name.substr(0, name.find('/'));
    return known->second;
}

void RolloutFinder::inspect(Workload& workload, Pod& pod, const ObjectId& owner) {
    if (!workload.update || m_reading.project.scenario.bare)
        return;
    if (const std::int64_t partition = workload.update->partition;
        partition > 0 && parseInteger(std::string_view(pod.name).substr(pod.name.rfind('-') + 1)) < partition)
        return;
    const PodSpecPtr& wanted = workload.sets[static_cast<std::size_t>(pod.set)].spec;
    const auto replicaSet = m_replicaSets.find(owner);
    const bool exact = replicaSet != m_replicaSets.end();
    std::string change = changeOf(exact ? replicaSet->second : pod.spec, wanted, exact);
    if (change.empty() && exact)
        change = settingChanged(workload, owner);
    // Its reader adds the rules of each group to the templates, in other words than its webhook does to the pods.
    if (change == "placement" && workload.origin.id.kind == "LeaderWorkerSet")
        change.clear();
    pod.outdated = !change.empty();
    if (pod.outdated && (workload.change.empty() || change == "requests" || change == "containers"))
        workload.change = std::move(change);
}

bool RolloutFinder::isOutdatedDaemon(const Pod& pod) {
    const auto owner = m_daemonSets.find(pod.daemonSet);
    if (owner == m_daemonSets.end() || m_reading.project.scenario.bare)
        return false;
    // Its controller rewrites each pod's affinity, and a change that keeps its size moves nothing.
    const std::string change = changeOf(pod.spec, owner->second->spec, false);
    return change == "requests" || change == "containers";
}

void RolloutFinder::finish() {
    // Whatever made the old pods larger or smaller than their template will do the same to the new.
    for (Workload& workload : m_reading.project.workloads) {
        if (workload.change.empty() || workload.change == "requests" || workload.change == "containers")
            continue;
        std::set<int> done;
        for (const Pod& pod : workload.pods) {
            if (!pod.outdated || !done.insert(pod.set).second)
                continue;
            PodSet& set = workload.sets[static_cast<std::size_t>(pod.set)];
            const Resources& requests = pod.spec->requests;
            auto resized = std::make_shared<PodSpec>(*set.spec);
            for (const char* name : {resource::cpu, resource::memory})
                if (requests.contains(name))
                    resized->requests.set(name, requests[name]);
            if (resized->requests != set.spec->requests)
                set.spec = std::move(resized);
        }
    }
}

} // namespace cutlist
