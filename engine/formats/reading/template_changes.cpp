#include "formats/reading/template_changes.h"

#include "core/among.h"
#include "formats/reading/content.h"

#include <algorithm>

namespace cutlist {
namespace {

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
        // Admission may put a mirror before an image's name, or a digest after it or in place of its tag.
        const std::string_view name = std::string_view(container.image).substr(container.image.rfind('/') + 1);
        const std::string_view runs = std::string_view(same->image).substr(0, same->image.find('@'));
        const bool pinned =
            runs.size() < same->image.size() && runs.find(':', runs.rfind('/') + 1) == std::string_view::npos;
        image = image || (!name.empty() && !runs.empty() && same->image != container.image &&
                          (exact || !(pinned || runs.ends_with(name))));
    }
    if (exact && running.podLevel.requests != wanted.podLevel.requests)
        return "requests";
    if (!holdsAll(running.deviceClaims, wanted.deviceClaims, exact))
        return "device claims";
    if (placementDiffers(running.spec, wanted.spec, exact))
        return "placement";
    if (!holdsAll(running.spec.hostPorts, wanted.spec.hostPorts, exact))
        return "ports";
    if (running.runtimeClass != wanted.runtimeClass && (exact || !wanted.runtimeClass.empty()))
        return "runtime class";
    if (running.priorityClass != wanted.priorityClass && (exact || !wanted.priorityClass.empty()))
        return "priority";
    if (exact && !holdsAll(running.spec.labels, wanted.spec.labels, false))
        return "labels";
    return image ? "image" : "";
}

/// Without what a controller adds to the copy that it keeps, and what `differenceOf` has weighed.
PodTemplate remainderOf(PodTemplate pod) {
    const auto dropRevision = [](LabelSelector& selector) {
        std::erase_if(selector.requirements, [](const Requirement& rule) { return rule.key.ends_with("-hash"); });
    };
    std::ranges::for_each(pod.spec.spreads, dropRevision, &SpreadConstraint::selector);
    std::ranges::for_each(pod.spec.affinity, dropRevision, &PodAffinityTerm::selector);
    std::ranges::for_each(pod.spec.antiAffinity, dropRevision, &PodAffinityTerm::selector);
    pod.spec.labels.clear();
    for (Container& container : pod.containers)
        container.image.clear();
    return pod;
}

/// Leaves out what is planned, which is compared once it is read, and what an API server spells its own way.
void addSettings(const Value& value, std::uint64_t path, TemplateSettings& settings) {
    if (value.isScalar() && !isAmong(value.text(), {"", "0", "false"}))
        settings.emplace_back(path, contentOfText(value.text()));
    std::size_t place = 0;
    for (const Value& item : value.items()) {
        const std::string& name = item["name"].text();
        addSettings(item, contentOfText(name.empty() ? std::to_string(place++) : name, path), settings);
    }
    for (const Value::Member& member : value.members())
        if (!isAmong(member.key, {"affinity", "defaultMode", "divisor", "image", "labels", "mode", "nodeSelector",
                                  "ports", "resources", "sizeLimit", "tolerations", "topologySpreadConstraints"}))
            addSettings(member.value, contentOfText(member.key, path), settings);
}

} // namespace

TemplateSettings settingsOf(const Value& podTemplate) {
    TemplateSettings settings;
    addSettings(podTemplate["metadata"]["annotations"], 1, settings);
    addSettings(podTemplate["spec"], 2, settings);
    std::ranges::sort(settings);
    return settings;
}

// One that only the cluster has is a default, or another tool's, which applying the manifest leaves in place.
bool settingsDiffer(const TemplateSettings& running, const TemplateSettings& wanted, bool whole) {
    return std::ranges::any_of(wanted, [&](const auto& setting) {
        const auto found = std::ranges::lower_bound(running, setting.first, {}, &TemplateSettings::value_type::first);
        const bool stated = found != running.end() && found->first == setting.first;
        return (stated || whole) && !std::ranges::binary_search(running, setting);
    });
}

std::string changeOfTemplate(const PodTemplate& running, const PodTemplate& wanted) {
    std::string change = differenceOf(running, wanted, true);
    return change.empty() && remainderOf(running) != remainderOf(wanted) ? "settings" : change;
}

std::string changeFromPod(const PodTemplate& pod, const PodTemplate& wanted) {
    return differenceOf(pod, wanted, false);
}

} // namespace cutlist
