#include "formats/karpenter/default_spread.h"

#include "core/among.h"
#include "formats/reading/pod_template.h"
#include "model/karpenter_version.h"
#include "model/project.h"

#include <unordered_map>

namespace cutlist {
namespace {

std::vector<SpreadConstraint> defaultSpreadsOf(const Field& config, const Value& selector, const Labels& labels) {
    Value constraints = Value::list();
    for (const Field& constraint : config["podTopologySpread"]["defaultConstraints"].items()) {
        if (const Field own = constraint["labelSelector"])
            own.fail("a default constraint cannot have a labelSelector", "remove it; each pod gets its owner's");
        constraints.append(constraint.value());
        constraints.items().back().set("labelSelector", selector);
    }
    const Value spec = Value::map({{"topologySpreadConstraints", std::move(constraints)}});
    PodTemplate pod{.spec = {.labels = labels}};
    readPlacement(config.with(spec), PodSource::Template, pod);
    return pod.spec.spreads;
}

/// helper.DefaultSelector, without Services: their selectors add nothing to that of a pod's owner.
Value ownerSelectorOf(const Origin& owner, const PodSpec& pod) {
    Value selector = (*owner.written)["spec"]["selector"];
    if (owner.id.kind == "ReplicationController")
        return Value::map({{"matchLabels", std::move(selector)}});
    // The pod's owner is a ReplicaSet, which selects one revision.
    for (const char* key : {"pod-template-hash", "rollouts-pod-template-hash"})
        if (const auto revision = pod.labels.find(key); revision != pod.labels.end())
            selector.ensure({"matchLabels", key}) = revision->second;
    return selector;
}

} // namespace

void checkSchedulerConfig(const Field& config) {
    config.expectKeys({"podTopologySpread"});
    config["podTopologySpread"].expectKeys({"defaultConstraints"});
    defaultSpreadsOf(config, Value::map(), {});
}

// DefaultTopologySpreadInjector.Inject
void applyDefaultSpread(Project& project) {
    const KarpenterFact* stated = project.scenario.install->find("schedulerConfig");
    if (!stated || !project.scenario.karpenter.rules.defaultSpread)
        return;
    Findings repeated;
    const Field config(stated->value, stated->location.file, repeated);
    for (Workload& workload : project.workloads) {
        const Origin& owner = workload.origin;
        if (!isAmong(owner.id.kind, {"Deployment", "Rollout", "ReplicaSet", "StatefulSet", "ReplicationController"}) ||
            !owner.written || (*owner.written)["spec"]["selector"].members().empty())
            continue;
        std::unordered_map<PodSpecPtr, PodSpecPtr> spread;
        const auto inject = [&](PodSpecPtr& spec) {
            if (!spec->spreads.empty())
                return;
            PodSpecPtr& known = spread[spec];
            if (!known) {
                auto changed = std::make_shared<PodSpec>(*spec);
                changed->spreads = defaultSpreadsOf(config, ownerSelectorOf(owner, *spec), spec->labels);
                known = std::move(changed);
            }
            spec = known;
        };
        for (PodSet& set : workload.sets)
            inject(set.spec);
        for (Pod& pod : workload.pods)
            inject(pod.spec);
    }
}

} // namespace cutlist
