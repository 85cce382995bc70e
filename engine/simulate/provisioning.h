#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Brings static pools to their size, then places the waiting pods.
void provision(Fleet& fleet, bool oneByOne, const Control& control);
/// Runs rounds and launches their claims until a round places no pod. Ranged node groups then grow for the rest.
void placeWaiting(Fleet& fleet, const Control& control);

} // namespace cutlist::simulate
