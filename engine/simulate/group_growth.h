#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Adds nodes to the ranged groups, one at a time, while a new one takes a waiting pod. Returns whether any did.
bool growRangedGroups(Fleet& fleet, const Control& control);

} // namespace cutlist::simulate
