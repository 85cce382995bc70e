#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// A Deployment's controller and those of its ReplicaSets. It stands in for any kind that keeps a number of pods.
class ReplicaSets {
public:
    ReplicaSets(LiveCluster& cluster, int workload);

    void reconcile();

private:
    struct Revision {
        int number = 0;
        int form = 0;
        std::int64_t wanted = 0;
        std::int64_t owed = 0; ///< Pods that it has lost, and not yet made again.
        // As last counted.
        std::vector<Id> pods = {};
        std::int64_t available = 0;
        std::int64_t ending = 0;
        std::int64_t unnoticed = 0; ///< Those of them that it still takes for alive.
    };

    using Revisions = std::vector<Revision>; ///< Oldest first.

    Revision* find(const LivePod& pod);
    void count();
    void roll(Revisions& revisions, std::int64_t replicas) const;
    void manage(Revision& revision, const Revisions& all);

    LiveCluster& m_cluster;
    int m_workload;
    std::map<int, Revisions> m_sets;
    const Workload* m_spec = nullptr; ///< That `m_sets` was last matched with.
};

} // namespace cutlist::simulate
