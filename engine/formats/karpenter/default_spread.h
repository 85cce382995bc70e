#pragma once

#include "formats/reading/field.h"

namespace cutlist {

struct Project;

/// Throws InputError unless it is a configuration as SCHEDULER_CONFIG takes it.
void checkSchedulerConfig(const Field& config);
/// Gives its `podTopologySpread.defaultConstraints` to the pods that have no constraints of their own.
void applyDefaultSpread(Project& project);

} // namespace cutlist
