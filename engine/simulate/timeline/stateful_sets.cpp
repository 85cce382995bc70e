#include "simulate/timeline/stateful_sets.h"

#include <algorithm>

namespace cutlist::simulate {

// updateStatefulSet. An ordinal's next pod is made only when its last is gone.
void StatefulPods::reconcile() {
    using Ending = PodLife::Ending;
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    for (const auto& [pod, how] : workload.ended)
        if (how != Ending::ScaledDown && pod.owner != noRow)
            m_replacing[pod.ordinal] = how == Ending::RolledOut ? PodLife::Start::Rollout : PodLife::Start::Successor;
    const auto replicas = static_cast<int>(std::min(workload.replicas, maxPods + 1));
    std::vector<Id> byOrdinal(replicas, noId);
    for (const Id id : workload.pods) {
        const auto ordinal = static_cast<std::size_t>(m_cluster.pods[id].ordinal);
        byOrdinal.resize(std::max(byOrdinal.size(), ordinal + 1), noId);
        byOrdinal[ordinal] = id;
    }

    const bool ordered = workload.spec->ordered;
    bool blocked = false;
    for (int ordinal = 0; ordinal < replicas && !blocked; ++ordinal) {
        if (byOrdinal[ordinal] == noId)
            create(ordinal);
        blocked = ordered && (byOrdinal[ordinal] == noId || !m_cluster.pods[byOrdinal[ordinal]].available);
    }
    for (int ordinal = static_cast<int>(byOrdinal.size()) - 1; ordinal >= replicas && !blocked; --ordinal) {
        const Id id = byOrdinal[ordinal];
        if (id != noId && !m_cluster.pods[id].ending)
            m_cluster.endPod(id, Ending::ScaledDown);
        blocked = ordered && id != noId;
    }
    const auto& update = workload.spec->update;
    for (int ordinal = replicas - 1; update && ordinal >= std::max<std::int64_t>(update->partition, 0) && !blocked;
         --ordinal) {
        const Id id = byOrdinal[ordinal];
        if (id != noId && !m_cluster.pods[id].ending && m_cluster.pods[id].owner != workload.revision)
            m_cluster.endPod(id, Ending::RolledOut);
        blocked = id == noId || !m_cluster.pods[id].available;
    }
}

void StatefulPods::create(int ordinal) {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    const std::vector<PodSet>& sets = workload.spec->sets;
    const auto serves = [&](const PodSet& set) { return ordinal < set.endReplica.value_or(ordinal + 1); };
    int form = workload.forms[std::min(std::ranges::find_if(sets, serves), sets.end() - 1) - sets.begin()];
    if (const std::vector<int>& tied = m_cluster.forms[form].inZone;
        !tied.empty() && ordinal < std::ssize(workload.volumeZones) && workload.volumeZones[ordinal] != noRow)
        form = tied[workload.volumeZones[ordinal]];
    const auto why = m_replacing.extract(ordinal);
    m_cluster.createPod({.form = form, .owner = workload.revision, .ordinal = ordinal},
                        why ? why.mapped() : PodLife::Start::ScaleUp);
}

} // namespace cutlist::simulate
