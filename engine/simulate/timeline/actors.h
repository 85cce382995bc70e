#pragma once

#include "simulate/timeline/disruption_loop.h"
#include "simulate/timeline/kube_scheduler.h"
#include "simulate/timeline/node_fates.h"
#include "simulate/timeline/provisioner.h"
#include "simulate/timeline/workload_actors.h"

#include <deque>

namespace cutlist::simulate {

/// All that acts on a cluster. Each knows what to do when it looks; whoever owns this decides when they look.
class Actors {
public:
    Actors(LiveCluster& cluster, TrialFilter& filter);

    /// Lets all happen that is due now, the Scenario's events included.
    void fireTimers();
    /// Queues and gangs, for the pods that the controllers have made.
    void admit();
    void sizeStaticPools();

    Launcher launcher;
    Drains drains;
    CommandQueue commands;
    NodeFates fates;
    Provisioner provisioner;
    DisruptionLoop disruption;
    std::optional<KubeScheduler> scheduler;
    std::deque<WorkloadActors> workloads;

private:
    void fire(const Timer& timer);
    void fireForPod(const Timer& timer);
    void play(int event);
    void takeStage();
    /// The launched nodes that any of the offerings hits.
    std::vector<int> nodesAmong(const std::vector<Unavailable>& offerings) const;

    LiveCluster& m_cluster;
};

} // namespace cutlist::simulate
