#pragma once

#include "simulate/timeline/autoscaler.h"
#include "simulate/timeline/jobs.h"
#include "simulate/timeline/replica_sets.h"
#include "simulate/timeline/stateful_sets.h"

namespace cutlist::simulate {

/// All that acts on one workload: its demand, its autoscaler and its controller.
class WorkloadActors {
public:
    WorkloadActors(LiveCluster& cluster, int workload);

    /// Takes the rules of the stage in force.
    void restage();
    /// Makes and removes pods. Returns when it must look again, if nothing changes before.
    Millis reconcile();
    /// Call at most once at a time.
    void autoscale();
    /// The first time from `from` on at which that might do anything.
    Millis nextAutoscale(Millis from) const;

private:
    Autoscaler::Target target() const;
    Millis followSeries();
    Millis followRuns(const JobRules& rules);
    bool isAtWork() const;
    Millis admitArrivals();

    LiveCluster& m_cluster;
    int m_workload;
    std::optional<Autoscaler> m_autoscaler;
    ReplicaSets m_replicaSets;
    StatefulPods m_stateful;
    JobPods m_jobs;
    Millis m_arrivedUpTo = -1;
    Millis m_lastRunAt = -1;
    Millis m_runEndsAt = never;
};

} // namespace cutlist::simulate
