#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Removes and replaces nodes until Karpenter would find nothing more to do. Each node that stays gets its Blocker.
std::vector<ConsolidationStep> consolidate(Fleet& fleet, const Control& control);

} // namespace cutlist::simulate
