#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/rollouts.h"
#include "formats/reading/scaling.h"
#include "formats/reading/steps.h"
#include "formats/reading/workloads.h"

#include <algorithm>

namespace cutlist {
namespace {

struct StatefulSet {
    PodTemplate pod;
    std::int64_t firstOrdinal = 0;
};

/// Those that have claim templates.
struct StatefulSets {
    std::map<ObjectId, StatefulSet> byId;
};

std::string claimPrefix(const ClaimTemplate& claim, const ObjectId& id) {
    return claim.name + "-" + id.name + "-";
}

/// One past the last replica that has a claim in the input.
std::int64_t replicasWithClaims(const StatefulSet& set, const ObjectId& id, const Surroundings& around) {
    std::int64_t end = 0;
    for (const ClaimTemplate& claim : set.pod.claimTemplates) {
        const std::string prefix = id.ns + "/" + claimPrefix(claim, id);
        for (auto found = around.claims.lower_bound(prefix);
             found != around.claims.end() && found->first.starts_with(prefix); ++found)
            if (const auto ordinal = parseInteger(found->first.substr(prefix.size()));
                ordinal && *ordinal >= 0 && *ordinal - set.firstOrdinal < std::ssize(around.claims) + 1000)
                end = std::max(end, *ordinal - set.firstOrdinal + 1);
    }
    return end;
}

PodTemplate withClaimsOf(std::int64_t replica, const StatefulSet& set, const ObjectId& id, const Surroundings& around) {
    PodTemplate pod = set.pod;
    pod.claimTemplates.clear();
    for (const ClaimTemplate& claim : set.pod.claimTemplates) {
        const std::string name = claimPrefix(claim, id) + std::to_string(set.firstOrdinal + replica);
        if (around.claims.contains(id.ns + "/" + name))
            pod.claims.push_back(name);
        else
            pod.claimTemplates.push_back(claim);
    }
    return pod;
}

} // namespace

void readStatefulSet(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"replicas", "selector", "template", "serviceName", "volumeClaimTemplates", "updateStrategy",
                     "podManagementPolicy", "minReadySeconds", "revisionHistoryLimit", "ordinals",
                     "persistentVolumeClaimRetentionPolicy"});
    PodTemplate pod =
        readPodTemplate(wholeTemplate(object, {"spec", "template"}), object.origin.id.ns, PodSource::Template);
    for (const Field& claim : spec["volumeClaimTemplates"].items())
        pod.claimTemplates.push_back(readClaimTemplate(claim));
    auto& sets = reading.state<StatefulSets>().byId;
    sets.erase(object.origin.id);
    if (!pod.claimTemplates.empty())
        sets[object.origin.id] = {pod, spec["ordinals"]["start"].integer().value_or(0)};
    Workload& workload =
        reading.addWorkload(object, readReplicas(object, reading), {"spec", "replicas"},
                            {{.spec = reading.state<PodSpecs>().add(std::move(pod), object.origin.location),
                              .specPath = {"spec", "template", "spec"}}});
    noteTemplate(object, workload.sets.front().spec, reading);
    workload.ordered = spec["podManagementPolicy"].oneOf({"OrderedReady", "Parallel"}) != "Parallel";
    if (const Field strategy = spec["updateStrategy"]; strategy["type"].text() != "OnDelete")
        workload.update = UpdateStrategy{.partition = strategy["rollingUpdate"]["partition"].integer().value_or(0),
                                         .minReadySeconds = spec["minReadySeconds"].integer().value_or(0)};
}

void bindStatefulClaims(Reading& reading) {
    const auto& statefulSets = reading.state<StatefulSets>().byId;
    const Surroundings& around = reading.state<Surroundings>();
    for (Workload& workload : reading.project.workloads) {
        const ObjectId& id = workload.origin.id;
        const auto found = statefulSets.find(id);
        if (found == statefulSets.end())
            continue;
        const PodSet fresh = workload.sets.front();
        const std::int64_t claimed = replicasWithClaims(found->second, id, around);
        workload.sets.clear();
        for (std::int64_t replica = 0; replica <= claimed; ++replica) {
            PodSet set = fresh;
            set.firstReplica = replica;
            if (replica < claimed)
                set.spec = reading.state<PodSpecs>().add(withClaimsOf(replica, found->second, id, around),
                                                         workload.origin.location);
            if (replica > 0 && *set.spec == *workload.sets.back().spec)
                continue;
            if (replica > 0)
                workload.sets.back().endReplica = replica;
            workload.sets.push_back(std::move(set));
        }
    }
}

} // namespace cutlist
