#include "simulate/timeline/workload_actors.h"

#include "model/gang.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

WorkloadActors::WorkloadActors(LiveCluster& cluster, int workload)
    : m_cluster(cluster), m_workload(workload), m_replicaSets(cluster, workload), m_stateful(cluster, workload),
      m_jobs(cluster, workload), m_arrivedUpTo(cluster.now() - 1) {
    restage();
}

void WorkloadActors::restage() {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    const auto& rules = workload.timeline->autoscaler;
    if (!rules)
        m_autoscaler.reset();
    else if (m_autoscaler)
        m_autoscaler->setRules(*rules);
    else
        m_autoscaler.emplace(*rules, workload.replicas, m_cluster.now());
}

Millis WorkloadActors::reconcile() {
    LiveWorkload& workload = m_cluster.workloads[m_workload];
    const auto seen = std::ssize(workload.ended);
    Millis next = std::min(followSeries(), admitArrivals());
    if (workload.timeline->wholeJob)
        next = std::min(next, followRuns(*workload.timeline->wholeJob));
    if (workload.timeline->job)
        next = std::min(next, m_jobs.reconcile(*workload.timeline->job));
    else if (workload.stateful)
        m_stateful.reconcile();
    else
        m_replicaSets.reconcile();
    workload.ended.erase(workload.ended.begin(), workload.ended.begin() + seen);
    return next;
}

/// An event's replicas stand until the series next changes.
Millis WorkloadActors::followSeries() {
    LiveWorkload& workload = m_cluster.workloads[m_workload];
    const Steps& steps = workload.timeline->replicas;
    const auto next = std::ranges::upper_bound(steps, m_cluster.now(), {}, &SeriesStep::at);
    if (next != steps.begin() && next[-1].at > workload.scaledAt) {
        workload.scaledAt = next[-1].at;
        m_cluster.scale(m_workload, static_cast<std::int64_t>(next[-1].value), ReplicaChange::By::Series);
    }
    return next == steps.end() ? never : next->at;
}

/// The time that a job waits for quota or nodes is no part of its run. A start that it misses comes when it is over.
Millis WorkloadActors::followRuns(const JobRules& rules) {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    const Millis now = m_cluster.now();
    const auto next = std::ranges::upper_bound(rules.starts, now);
    const bool over = now >= m_runEndsAt;
    if (over || workload.replicas == 0)
        m_runEndsAt = never;
    if (next != rules.starts.begin() && next[-1] > m_lastRunAt && (over || workload.replicas == 0 || m_lastRunAt < 0)) {
        m_lastRunAt = next[-1];
        m_cluster.scale(m_workload, 1, ReplicaChange::By::Series);
    } else if (over) {
        m_cluster.scale(m_workload, 0, ReplicaChange::By::Series);
    }
    if (m_runEndsAt == never && isAtWork()) {
        const Millis boundAt = over ? now : std::max<Millis>(now - workload.timeline->podReady, 0);
        m_runEndsAt = std::max(boundAt + rules.runsFor, now + 1);
    }
    return std::min(m_runEndsAt, next == rules.starts.end() ? never : *next);
}

bool WorkloadActors::isAtWork() const {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    std::int64_t needed = 0;
    for (const PodSet& set : workload.spec->sets)
        needed += set.podsAt(workload.replicas);
    for (const PodSet& set : workload.spec->sets)
        if (set.gang && set.gang->minimum > 0)
            needed = std::min(needed, set.gang->minimum);
    return needed > 0 && workload.ready >= needed;
}

Millis WorkloadActors::admitArrivals() {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    for (const auto& [pod, how] : workload.ended)
        if (pod.owner == noRow && how != PodLife::Ending::Finished)
            m_cluster.createPod(pod, PodLife::Start::Successor);
    const std::vector<Arrival>& arrivals = workload.timeline->arrivals;
    auto next = std::ranges::upper_bound(arrivals, std::exchange(m_arrivedUpTo, m_cluster.now()), {}, &Arrival::at);
    for (; next != arrivals.end() && next->at <= m_cluster.now(); ++next)
        for (std::int64_t made = 0; made < next->count; ++made)
            m_cluster.createPod({.form = workload.forms[next->set],
                                 .copy = static_cast<int>(next - arrivals.begin()),
                                 .runsFor = next->runsFor},
                                PodLife::Start::Arrival);
    return next == arrivals.end() ? never : next->at;
}

/// In replicas, each of which may be several pods.
Autoscaler::Target WorkloadActors::target() const {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    std::int64_t wanted = 0;
    for (const PodSet& set : workload.spec->sets)
        wanted += set.podsAt(workload.replicas);
    if (wanted == 0)
        return {workload.replicas};
    return {workload.replicas, workload.live * workload.replicas / wanted, workload.ready * workload.replicas / wanted};
}

void WorkloadActors::autoscale() {
    if (!m_autoscaler)
        return;
    m_cluster.scale(m_workload, m_autoscaler->sync(m_cluster.now(), target()), ReplicaChange::By::Autoscaler);
    m_cluster.scale(m_workload, m_autoscaler->poll(m_cluster.now(), target().replicas), ReplicaChange::By::Keda);
}

Millis WorkloadActors::nextAutoscale(Millis from) const {
    return m_autoscaler ? m_autoscaler->wakeAt(from, target()) : never;
}

} // namespace cutlist::simulate
