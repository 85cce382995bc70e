#pragma once

#include "model/instance_type.h"
#include "model/node_class.h"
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
    bool ready = true;
    bool assumed = false;             ///< Made from a node group of the input, rather than read from a Node.
    bool publicAddress = false;       ///< It has a public IPv4 address.
    std::vector<BlockDevice> volumes; ///< Its own, where its node group states them.
    Labels annotations;               ///< Only the hashes that Karpenter tells drift by, and their versions.
    std::int64_t created = 0;         ///< Unix seconds; 0 when unstated.
};

} // namespace cutlist
