#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// Karpenter's termination controller and its eviction queue.
class Drains {
public:
    explicit Drains(LiveCluster& cluster) : m_cluster(cluster) {}

    /// Deletes a node's claim. A node that drains already keeps its first cause.
    void begin(int node, NodeLife::Ending why, int command = noRow, int event = noRow);
    /// Does nothing between the node's ticks. Returns when it must look again, if none of its pods changes before.
    Millis look(int node);
    /// The node's first tick from `from` on.
    Millis nextLook(int node, Millis from) const;
    void evict(Id pod);

private:
    /// Evicts one group's pods. Returns whether they are gone.
    bool clearPods(int node, bool critical, Blocker& blocker);
    Millis forcePods(int node);
    Millis exitOfDaemons(int node, bool critical) const;

    LiveCluster& m_cluster;
};

} // namespace cutlist::simulate
