#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// A static pool's claim, which no pod has narrowed. It is void once the supply is published again.
schedule::Claim emptyClaimOf(Fleet& fleet, Id pool);
/// What a round's claim launches into. `shortages` are as for `purchase`.
Purchase buy(Fleet& fleet, schedule::Claim& claim, const std::vector<Unavailable>& shortages = {});

/// Brings static pools to their size, then places the waiting pods.
void provision(Fleet& fleet, bool oneByOne, const Control& control);
/// Runs rounds and launches their claims until one places no pod and launches no node. Ranged node groups then grow for
/// the rest.
void placeWaiting(Fleet& fleet, const Control& control);

} // namespace cutlist::simulate
