#include "analysis/whatif/draft.h"

#include <algorithm>

namespace cutlist::whatif {

using enum Edit::Action;

std::optional<Draft::Template> Draft::editableTemplateOf(int workload, const PodSpec& pod) const {
    if (m_project.workloads[workload].origin.id.kind.empty())
        return std::nullopt;
    const std::vector<PodSet>& sets = m_project.workloads[workload].sets;
    for (int set = 0; set < std::ssize(sets); ++set)
        if (!sets[set].specPath.empty() && *sets[set].spec == pod)
            return Template{workload, set};
    return std::nullopt;
}

const PodSpec& Draft::specOf(Template target) const {
    return *m_project.workloads[target.workload].sets[target.set].spec;
}

void Draft::changeTemplate(Template target, PodSpec spec, Edit edit) {
    Workload& workload = m_project.workloads[target.workload];
    PodSet& set = workload.sets[target.set];
    set.spec = std::make_shared<const PodSpec>(std::move(spec));
    // Pods that exist keep their own spec, unless the object that is edited is the pod itself.
    if (workload.origin.id.kind == "Pod")
        for (Pod& pod : workload.pods)
            pod.spec = set.spec;
    edit.object = workload.origin.id;
    edit.path.insert(edit.path.begin(), set.specPath.begin(), set.specPath.end());
    m_edits.push_back(std::move(edit));
}

void Draft::addToleration(Template target, const Taint& taint) {
    PodSpec spec = specOf(target);
    const bool exists = taint.value.empty();
    spec.tolerations.push_back({taint.key, exists, taint.value, taint.effect});
    Value toleration = Value::map({{"key", taint.key}, {"operator", exists ? "Exists" : "Equal"}});
    if (!exists)
        toleration.set("value", taint.value);
    toleration.set("effect", taint.effect);
    changeTemplate(target, std::move(spec), {Append, {}, {"tolerations"}, std::move(toleration)});
}

void Draft::removeSelector(Template target, const std::string& key) {
    PodSpec spec = specOf(target);
    std::erase_if(spec.nodeSelector, [&](const Requirement& requirement) { return requirement.key == key; });
    Path path = spec.nodeSelector.empty() ? Path{"nodeSelector"} : Path{"nodeSelector", key};
    changeTemplate(target, std::move(spec), {Remove, {}, std::move(path)});
}

void Draft::addRequiredTerm(Template target, const Term& term) {
    PodSpec spec = specOf(target);
    spec.requiredTerms.push_back(term);
    Value expressions = Value::list();
    for (const Requirement& requirement : term)
        expressions.append(toValue(requirement));
    changeTemplate(
        target, std::move(spec),
        {.action = Append,
         .path = {"affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"},
         .value = Value::map({{"matchExpressions", std::move(expressions)}})});
}

void Draft::addListChoice(Template target, const ObjectId& list, const std::string& gpu, const Term& term) {
    addRequiredTerm(target, term);
    Value choice = Value::map({{"gpu", gpu}});
    choice.style = Value::Style::Flow;
    m_edits.back() = {Append, list, {"spec", "choices"}, std::move(choice)};
}

void Draft::softenSpread(Template target, int spread) {
    PodSpec spec = specOf(target);
    // Kubernetes takes minDomains only with DoNotSchedule.
    if (std::exchange(spec.spreads[spread].minDomains, 0) > 0)
        changeTemplate(target, spec, {Remove, {}, {"topologySpreadConstraints", spread, "minDomains"}});
    spec.spreads[spread].required = false;
    changeTemplate(target, std::move(spec),
                   {Set, {}, {"topologySpreadConstraints", spread, "whenUnsatisfiable"}, "ScheduleAnyway"});
}

void Draft::honorTaints(Template target, int spread) {
    PodSpec spec = specOf(target);
    spec.spreads[spread].honorTaints = true;
    changeTemplate(target, std::move(spec),
                   {Set, {}, {"topologySpreadConstraints", spread, "nodeTaintsPolicy"}, "Honor"});
}

void Draft::setMinDomains(Template target, int spread, int domains) {
    PodSpec spec = specOf(target);
    spec.spreads[spread].minDomains = domains;
    changeTemplate(target, std::move(spec), {Set, {}, {"topologySpreadConstraints", spread, "minDomains"}, domains});
}

void Draft::setAffinityKey(Template target, bool anti, int term, const std::string& key) {
    PodSpec spec = specOf(target);
    std::vector<PodAffinityTerm>& terms = anti ? spec.antiAffinity : spec.affinity;
    int seen = 0;
    const auto found =
        std::ranges::find_if(terms, [&](const PodAffinityTerm& each) { return each.weight == 0 && seen++ == term; });
    Path path{"affinity", anti ? "podAntiAffinity" : "podAffinity", "requiredDuringSchedulingIgnoredDuringExecution",
              term};
    if (key.empty()) {
        terms.erase(found);
        if (terms.empty())
            path.resize(2);
    } else {
        found->key = key;
        path.emplace_back("topologyKey");
    }
    changeTemplate(target, std::move(spec), {key.empty() ? Remove : Set, {}, std::move(path), key});
}

} // namespace cutlist::whatif
