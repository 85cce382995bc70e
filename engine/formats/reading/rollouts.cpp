#include "formats/reading/rollouts.h"

#include "core/text.h"
#include "formats/reading/content.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/template_changes.h"
#include "model/count_or_percent.h"

namespace cutlist {
namespace {

struct NotedTemplate {
    PodSpecPtr spec;
    Origin origin;
    TemplateSettings settings; ///< Only where `origin` does not keep the object.
    bool whole = true;
};

struct NotedTemplates {
    std::map<ObjectId, NotedTemplate> running; ///< Of ReplicaSets, and of a cluster's own copies.
    std::map<ObjectId, PodSpecPtr> latest;
    bool imported = false;
};

std::string readBound(const Field& field) {
    std::string text = field.text("25%");
    if (!parseCountOrPercent(text))
        field.failAs("a number of pods or a percentage", "write it as in 1 or 25%");
    return text;
}

/// A webhook or a vertical autoscaler that made the old pods differ from their template will do the same to the new.
PodSpecPtr adjustedLike(const PodSpecPtr& wanted, const PodSpec& pod, const PodSpec& madeFrom) {
    auto adjusted = std::make_shared<PodSpec>(*wanted);
    for (const char* name : {resource::cpu, resource::memory})
        if (const std::int64_t added = pod.requests[name] - madeFrom.requests[name];
            added > 0 || (added < 0 && wanted->requests[name] == madeFrom.requests[name]))
            adjusted->requests.set(name, wanted->requests[name] + added);
    return adjusted;
}

} // namespace

UpdateStrategy readSurge(const Field& bounds) {
    return {readBound(bounds["maxSurge"]), readBound(bounds["maxUnavailable"])};
}

void noteTemplate(const Object& object, const PodSpecPtr& spec, Reading& reading) {
    NotedTemplates& noted = reading.state<NotedTemplates>();
    const ObjectId& id = object.origin.id;
    if (id.kind != "ReplicaSet")
        noted.latest[id] = spec;
    if (id.kind != "ReplicaSet" && !isFromCluster(object.root.value()))
        return;
    NotedTemplate& running = noted.running[id] = {spec, object.origin};
    running.whole = !object["metadata"]["annotations"]["cutlist/redacted"] && object["spec"]["replicas"].text() != "0";
    if (!object.origin.written && object["spec"]["replicas"].text() != "0")
        running.settings = settingsOf(object["spec"]["template"].value());
}

void noteImport(Reading& reading) {
    reading.state<NotedTemplates>().imported = true;
}

RolloutFinder::RolloutFinder(Reading& reading) : m_reading(reading) {
    for (const DaemonSet& daemonSet : reading.project.daemonSets)
        if (const auto& written = daemonSet.origin.written;
            written && (*written)["spec"]["updateStrategy"]["type"].text() != "OnDelete")
            m_daemonSets.emplace(daemonSet.name, &daemonSet);
}

const RolloutFinder::Change& RolloutFinder::changeOf(const Pod& pod, const ObjectId& owner, const Origin& origin,
                                                     const PodSpecPtr& wanted) {
    const NotedTemplates& noted = m_reading.state<NotedTemplates>();
    auto running = noted.running.find(owner.kind == "ReplicaSet" && noted.running.contains(owner) ? owner : origin.id);
    // The copy that counts is no evidence about itself: someone may have edited the dump.
    if (running != noted.running.end() && running->second.origin.location == origin.location)
        running = noted.running.end();
    const bool exact = running != noted.running.end();
    const auto [known, isNew] =
        m_changes.try_emplace({exact ? static_cast<const void*>(&running->second) : pod.spec.get(), wanted.get()});
    Change& change = known->second;
    if (!isNew)
        return change;

    // A StatefulSet's sets have each replica's own claims, which its template has not.
    const auto latest = exact ? noted.latest.find(origin.id) : noted.latest.end();
    const PodSpecs& specs = m_reading.state<PodSpecs>();
    const PodTemplate* before = specs.templateOf(exact ? running->second.spec : pod.spec);
    const PodTemplate* after = specs.templateOf(latest == noted.latest.end() ? wanted : latest->second);
    if (!before || !after)
        return change;
    if (!exact)
        return change = {changeFromPod(*before, *after)};
    change = {changeOfTemplate(*before, *after), running->second.spec};
    if (change.what.empty() && origin.written) {
        const auto& [spec, source, settings, whole] = running->second;
        if (settingsDiffer(source.written ? settingsOf((*source.written)["spec"]["template"]) : settings,
                           settingsOf((*origin.written)["spec"]["template"]), whole && !noted.imported))
            change.what = "settings";
    }
    return change;
}

void RolloutFinder::inspect(Workload& workload, Pod& pod, const ObjectId& owner) {
    const std::string& kind = workload.origin.id.kind;
    const bool paused = !workload.update && (kind == "Deployment" || kind == "Rollout");
    if ((!workload.update && !paused) || !m_reading.project.scenario.hasControllers())
        return;
    PodSet& set = workload.sets[static_cast<std::size_t>(pod.set)];
    const auto& [what, madeFrom] = changeOf(pod, owner, workload.origin, set.spec);
    // Its reader adds the rules of each group to the templates, in other words than its webhook does to the pods.
    if (what.empty() || (what == "placement" && kind == "LeaderWorkerSet"))
        return;
    if (paused) {
        // It scales the ReplicaSet that it has.
        if (madeFrom)
            m_nextSpecs.try_emplace(&set, madeFrom);
        return;
    }
    if (const std::int64_t partition = workload.update->partition;
        partition > 0 && parseInteger(std::string_view(pod.name).substr(pod.name.rfind('-') + 1)) < partition)
        return;
    pod.outdated = true;
    if (workload.change.empty() || what == "requests")
        workload.change = what;
    if (madeFrom && !m_nextSpecs.contains(&set))
        m_nextSpecs.emplace(&set, adjustedLike(set.spec, *pod.spec, *madeFrom));
}

bool RolloutFinder::isOutdatedDaemon(const Pod& pod) {
    const auto owner = m_daemonSets.find(pod.daemonSet);
    if (owner == m_daemonSets.end() || !m_reading.project.scenario.hasControllers())
        return false;
    const DaemonSet& daemonSet = *owner->second;
    const auto& [what, madeFrom] = changeOf(pod, daemonSet.origin.id, daemonSet.origin, daemonSet.spec);
    if (madeFrom)
        return !what.empty();
    // Its controller rewrites each pod's affinity, so the pod says nothing of that.
    return what == "requests" || what == "containers" ||
           (what == "placement" && pod.spec->nodeSelector != daemonSet.spec->nodeSelector);
}

void RolloutFinder::finish() {
    for (auto& [set, spec] : m_nextSpecs)
        set->spec = std::move(spec);
}

} // namespace cutlist
