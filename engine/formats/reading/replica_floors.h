#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// The fewest replicas that an autoscaler allows.
struct ReplicaFloor {
    Origin autoscaler;
    std::int64_t least = 0;
    std::optional<std::int64_t> resting; ///< A lower count that the autoscaler leaves alone.
};

struct ReplicaFloors {
    std::map<ObjectId, ReplicaFloor> byTarget;
};

/// Warns of each workload that is planned with fewer replicas than its autoscaler will keep.
void checkReplicaFloors(Reading& reading);

} // namespace cutlist
