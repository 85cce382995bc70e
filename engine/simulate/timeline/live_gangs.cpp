#include "simulate/timeline/live_gangs.h"

#include "model/gang.h"
#include "simulate/timeline/live_cluster.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

void LiveGangs::restage() {
    m_gangs.clear();
    m_changed.clear();
    m_filled.clear();
    for (Id id = 0; id < m_cluster.pods.size(); ++id) {
        LivePod& pod = m_cluster.pods[id];
        if (pod.row == noRow || pod.ending)
            continue;
        if (const PodSet* set = gangSetOf(id))
            join(id, *set);
        else if (std::exchange(pod.awaitsLeader, false))
            m_cluster.ungate(id);
        else if (std::exchange(pod.awaitsGang, false))
            m_cluster.startPod(id);
    }
}

const PodSet* LiveGangs::gangSetOf(Id pod) const {
    const PodForm& form = m_cluster.formOf(pod);
    const PodSet* set = m_cluster.workloads[form.workload].setAt(form.set);
    return set && set->gang ? set : nullptr;
}

LiveGangs::Key LiveGangs::keyOf(Id pod, const PodSet& set) const {
    const int workload = m_cluster.formOf(pod).workload;
    const int copy = m_cluster.pods[pod].copy;
    if (!set.gang->name.empty())
        return {set.gang->name, 0, 0, copy};
    return {{}, workload, m_cluster.workloads[workload].firstSetOf(*set.gang), copy};
}

void LiveGangs::enrol(Id id) {
    const PodSet* set = gangSetOf(id);
    if (!set)
        return;
    LivePod& pod = m_cluster.pods[id];
    const PodForm& form = m_cluster.formOf(id);
    if (set->perGang > 0 && pod.owner != noRow) {
        pod.copy = static_cast<int>(set->firstReplica);
        while (m_filled[{form.workload, form.set, pod.copy}] >= set->perGang)
            ++pod.copy;
    }
    pod.awaitsLeader =
        set->followsLeader && pod.owner != noRow && m_cluster.log.pods[pod.row].start != PodLife::Start::Initial;
    join(id, *set);
}

void LiveGangs::join(Id id, const PodSet& set) {
    const LivePod& pod = m_cluster.pods[id];
    const PodForm& form = m_cluster.formOf(id);
    Members& members = m_gangs[*m_changed.insert(keyOf(id, set)).first];
    members.minimum = set.gang->minimum;
    members.started = members.started || pod.ready;
    members.pods.emplace(pod.row, id);
    ++m_filled[{form.workload, form.set, pod.copy}];
}

void LiveGangs::leave(Id id) {
    const PodSet* set = gangSetOf(id);
    if (!set)
        return;
    const LivePod& pod = m_cluster.pods[id];
    const PodForm& form = m_cluster.formOf(id);
    m_gangs.at(*m_changed.insert(keyOf(id, *set)).first).pods.erase(pod.row);
    --m_filled[{form.workload, form.set, pod.copy}];
}

bool LiveGangs::holds(Id pod) {
    const PodSet* set = gangSetOf(pod);
    if (set)
        m_changed.insert(keyOf(pod, *set));
    return set != nullptr;
}

void LiveGangs::act() {
    for (const Key& key : std::exchange(m_changed, {})) {
        if (Members& members = m_gangs.at(key); members.pods.empty())
            m_gangs.erase(key);
        else
            review(members);
    }
}

// Coscheduling's Permit, and LeaderWorkerSet's pod controller. A gang that has started goes on with the pods it has
// left.
void LiveGangs::review(Members& members) {
    std::int64_t placed = 0;
    bool led = false;
    for (const auto& [row, id] : members.pods) {
        const LivePod& pod = m_cluster.pods[id];
        placed += pod.node == noRow ? 0 : 1;
        led = led || (pod.node != noRow && !gangSetOf(id)->followsLeader);
        members.started = members.started || pod.ready;
    }
    const bool all = placed == std::ssize(members.pods);
    const bool enough = members.minimum > 0 ? placed >= members.minimum || (all && members.started) : all;
    for (const auto& [row, id] : members.pods) {
        LivePod& pod = m_cluster.pods[id];
        if (led && std::exchange(pod.awaitsLeader, false))
            m_cluster.ungate(id);
        else if (pod.awaitsLeader && !pod.gated)
            m_cluster.noteHold(id, {Hold::Reason::Leader});
        if (enough && std::exchange(pod.awaitsGang, false))
            m_cluster.startPod(id);
    }
    members.started = members.started || enough;
}

} // namespace cutlist::simulate
