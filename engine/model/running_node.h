#pragma once

#include "model/instance_type.h"
#include "model/taint.h"
#include "model/workload.h"

namespace cutlist {

/// A Node object of the input. Karpenter owns it when its pool label names a pool of the project.
struct RunningNode {
    std::string name;
    Origin origin;
    /// All its labels, its capacity and its allocatable. `name` is that of its instance type.
    InstanceTypePtr machine;
    std::vector<Taint> taints; ///< A cordoned node has the `unschedulable` taint.
    bool doNotDisrupt = false;
    std::vector<Pod> daemonPods; ///< Those of DaemonSets, and static pods.
};

} // namespace cutlist
