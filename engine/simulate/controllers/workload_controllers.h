#pragma once

#include "simulate/fleet.h"

#include <deque>

namespace cutlist::simulate {

/// The controllers that make and remove pods in steps: rolling updates, and StatefulSets that start in order.
/// They know no time. Each `act` does what they would do on seeing the fleet as it is.
class WorkloadControllers {
public:
    /// Takes the pods that do not exist yet out of the fleet's queues.
    WorkloadControllers(Fleet& fleet, const std::vector<PodRun>& demand);

    /// Whether any pod was made or removed.
    bool act();
    /// Whether a rollout made this pod.
    bool isSuccessor(Id pod) const { return m_roles[pod] == PodRun::Role::Successor; }
    /// For when nothing more will move. Pods that wait for their turn become pending, and what is stuck is a finding.
    std::vector<Rollout> finish();

private:
    struct Progress {
        std::int64_t replicas = 0;
        std::int64_t surge = 0;
        std::int64_t mayBeUnavailable = 0;
        std::int64_t replaced = 0;
        std::deque<Id> outdated;
        std::deque<Id> successors;
        std::deque<Id> inTurn;
    };

    bool roll(Progress& progress, std::int64_t unavailable);
    void make(std::deque<Id>& pods);
    void remove(Id pod);
    Id nodeOf(Id pod);

    Fleet& m_fleet;
    std::vector<PodRun::Role> m_roles;
    std::map<int, Progress> m_progress; ///< By workload.
    std::vector<Id> m_lastSeenOn;
    std::vector<Id> m_removedUnbound;
};

} // namespace cutlist::simulate
