#pragma once

#include "simulate/timeline/live_state.h"

#include <set>

namespace cutlist::simulate {

class LiveCluster;

/// Pods that run together or not at all. Those that have a node hold its room, and start when enough others have one.
class LiveGangs {
public:
    explicit LiveGangs(LiveCluster& cluster) : m_cluster(cluster) {}

    /// Takes the gangs of the stage in force.
    void restage();
    /// Also gives the pod its `copy`, where a set makes several gangs.
    void enrol(Id pod);
    void leave(Id pod);
    /// For a pod that has been bound. Returns whether it must wait for its gang.
    bool holds(Id pod);
    /// Call when the controllers have made their pods.
    void act();

private:
    /// Its name, or else its workload and first set; and which copy.
    using Key = std::tuple<std::string, int, int, int>;

    struct Members {
        std::int64_t minimum = 0;
        bool started = false;
        std::map<int, Id> pods = {}; ///< By row, without those that are ending.
    };

    const PodSet* gangSetOf(Id pod) const;
    Key keyOf(Id pod, const PodSet& set) const;
    void join(Id pod, const PodSet& set);
    void review(Members& members);

    LiveCluster& m_cluster;
    std::map<Key, Members> m_gangs;
    std::set<Key> m_changed;
    std::map<std::tuple<int, int, int>, std::int64_t> m_filled; ///< Pods by workload, set and copy.
};

} // namespace cutlist::simulate
