#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// The controllers of a Job or CronJob.
class JobPods {
public:
    JobPods(LiveCluster& cluster, int workload) : m_cluster(cluster), m_workload(workload) {}

    /// Returns when it must look again, if no pod changes before.
    Millis reconcile(const JobRules& rules);

private:
    struct Job {
        Millis backoffUntil = 0;
        std::int64_t active = 0;
        std::int64_t succeeded = 0;
        std::int64_t failed = 0;
        int failedInARow = 0;
    };

    void countEndings(const JobRules& rules);
    void startJobs(const JobRules& rules);
    void stop(int job);

    LiveCluster& m_cluster;
    int m_workload;
    std::map<int, Job> m_jobs;
    int m_started = 0;
    Millis m_lastHitAt = -1; ///< The last that was started or given up.
};

} // namespace cutlist::simulate
