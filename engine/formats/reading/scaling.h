#pragma once

#include "formats/reading/reading.h"
#include "formats/reading/shifts.h"

#include <set>

// What decides a workload's replicas, beside its own manifest.
namespace cutlist {

struct Autoscaler {
    Origin origin;
    ObjectId target;
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::optional<std::int64_t> resting; ///< A count below `least` that it leaves alone.
    bool paused = false;
    std::optional<std::int64_t> pausedAt;
    std::vector<ReplicaWindows> windows;
    bool onlyWindows = false; ///< It has no other trigger, so outside them it goes as low as it may.
};

struct Autoscalers {
    std::map<ObjectId, Autoscaler> byId;
};

/// Applying a manifest that states no replicas keeps the count that the cluster has.
struct UnstatedReplicas {
    std::set<ObjectId> workloads;
    std::map<ObjectId, std::int64_t> live; ///< The counts of a cluster's own copies.
};

/// An object's `spec.replicas`, or 1. It notes one that is unstated.
std::int64_t readReplicas(const Object& object, Reading& reading);

} // namespace cutlist
