#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What the controllers do to a running cluster before it comes to rest. Indexes point into the Project.
namespace cutlist {

/// A workload whose running pods were made from an earlier template.
struct Rollout {
    int workload = 0;
    std::int64_t replaced = 0;
    std::int64_t left = 0; ///< Old pods that stay, because new ones find no place.
};

/// A running node that is no longer what its pool asks for.
struct DriftedNode {
    enum class Reason : std::uint8_t { Requirements, Template, NodeClass, PoolRemoved };

    std::string node;
    std::string pool;
    Reason reason = Reason::Requirements;
    std::string field; ///< The label that no longer fits, or the field that changed; empty when only a hash tells.
    std::string staysBecause; ///< Empty when Karpenter replaces it.
};

/// Pods of one workload that kube-scheduler evicts for another.
struct Preemption {
    std::string by; ///< A workload or a DaemonSet.
    int victim = 0;
    std::int64_t pods = 0;
};

/// A DaemonSet's pods that their running nodes have no room for. Karpenter launches nothing for them.
struct PendingDaemon {
    int daemonSet = 0;
    std::vector<std::string> nodes;
};

} // namespace cutlist
