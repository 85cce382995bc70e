#pragma once

#include "model/project.h"

namespace cutlist {

/// Selectors that are valid, and miss the GPU that they were written for.
Findings checkDeviceSelectors(const Project& project);

} // namespace cutlist
