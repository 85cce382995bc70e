#pragma once

#include "simulate/timeline/live_state.h"

#include <deque>

namespace cutlist::simulate {

/// Kubernetes' disruption controller, and the eviction API that reads what it writes.
class LiveBudgets {
public:
    LiveBudgets(const std::deque<PodForm>& forms, const std::vector<LiveWorkload>& workloads)
        : m_forms(forms), m_workloads(workloads) {}

    /// For a new stage. The forms have their budgets, and no pod is counted yet.
    void reset(const Project& project);
    /// Takes the pods that the input's statuses lack to be unhealthy for good, as a plan does.
    void adoptStatuses();

    /// Also for when what they expect has changed.
    void countHealthy(const std::vector<Id>& budgets, int change);
    void countDaemon(const std::vector<Id>& budgets, int change);

    bool allowsEviction(const LivePod& pod) const;
    /// Writes the statuses that Karpenter reads. Returns whether any budget has opened or closed.
    bool publish(LiveStatus& status);
    std::string nameOf(Id budget) const;

private:
    struct Tally {
        std::int64_t healthy = 0;
        std::int64_t daemons = 0;
        std::vector<std::pair<int, int>> sets; ///< Each workload and set that it covers.
        bool stale = false;
    };

    /// Healthy pods beyond those that it demands.
    std::int64_t spareOf(Id budget) const;

    const std::deque<PodForm>& m_forms;
    const std::vector<LiveWorkload>& m_workloads;
    const std::vector<DisruptionBudget>* m_budgets = nullptr;
    std::vector<Tally> m_tallies;
    std::vector<Id> m_stale;
    std::map<std::string, std::int64_t> m_unhealthy;
};

} // namespace cutlist::simulate
