#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// Why some of a buffer's pods have no room; empty when all have.
std::string sayWhyShort(const Project& project, const BufferRoom& room);
/// A warning for each such buffer.
Findings checkBuffers(const Project& project, const Plan& plan);

} // namespace cutlist
