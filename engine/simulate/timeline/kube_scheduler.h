#pragma once

#include "simulate/controllers/preemption.h"
#include "simulate/timeline/node_picker.h"

#include <functional>

namespace cutlist::simulate {

/// kube-scheduler's queue and preemption, for one stage. A pod is tried at once, with no back-off.
class KubeScheduler {
public:
    explicit KubeScheduler(LiveCluster& cluster)
        : m_cluster(cluster), m_picker(cluster), m_preemptor(cluster.fleet(), cluster.control) {}

    /// Goes through the pending pods once. Those of a form that is not `worthTrying` must be sure to find no place.
    void sweep(const std::function<bool(int form)>& worthTrying);
    /// Whether a form that was refused might now fare better, when only those nodes have gained room.
    bool mightFit(int form, const std::vector<int>& openings);

private:
    bool mayPreempt(int form) const;
    void retryNominee(Id pod);
    bool place(Id pod);
    bool preempt(Id pod);
    void refuse(int form);

    LiveCluster& m_cluster;
    NodePicker m_picker;
    Preemptor m_preemptor;
};

} // namespace cutlist::simulate
