#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// A StatefulSet's controller.
class StatefulPods {
public:
    StatefulPods(LiveCluster& cluster, int workload) : m_cluster(cluster), m_workload(workload) {}

    void reconcile();

private:
    void create(int ordinal);

    LiveCluster& m_cluster;
    int m_workload;
    std::map<int, PodLife::Start> m_replacing; ///< By ordinal: why its next pod is made.
};

} // namespace cutlist::simulate
