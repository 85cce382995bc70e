#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Brings static pools to their size, then runs rounds and launches their claims until a round places no pod.
void provision(Fleet& fleet, bool oneByOne, const Control& control);

} // namespace cutlist::simulate
