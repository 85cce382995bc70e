#pragma once

#include "schedule/shape.h"

namespace cutlist::schedule {

class Topology;

struct RelaxationPolicy {
    bool ignorePreferences = false;
    bool anySoftTaint = false; ///< Some pool has a PreferNoSchedule taint.
};

/// Works out a pod's requirements at each step of relaxation, and registers its groups.
/// Once all shapes are built, each must go through Topology::connect.
Shape buildShape(PodSpecPtr spec, Vocabulary& words, Topology& topology, RelaxationPolicy policy);

} // namespace cutlist::schedule
