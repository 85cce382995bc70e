#pragma once

#include "model/origin.h"
#include "model/pod_spec.h"
#include "model/refusal.h"

namespace cutlist {

/// Keeps room for pods that do not exist.
struct CapacityBuffer {
    std::string name; ///< "namespace/name"
    Origin origin;
    PodSpecPtr spec;
    std::int64_t pods = 0;
    std::int64_t podsAtPeak = 0; ///< A percentage follows its workload's autoscaler.
    std::string basis;           ///< How the count comes about: "10% of the 25 replicas of default/web".
};

/// Where the last round of a plan found room for a buffer's pods.
struct BufferRoom {
    int buffer = 0;                                          ///< Into Project::buffers.
    std::vector<std::pair<std::string, std::int64_t>> nodes; ///< Each with its count of the pods.
    std::int64_t unplaced = 0;
    Refusals refusals; ///< As in PendingPods.
};

} // namespace cutlist
