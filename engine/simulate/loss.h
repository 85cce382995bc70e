#pragma once

#include "model/plan.h"
#include "model/scenario.h"

namespace cutlist::simulate {

class Fleet;

bool hits(const Unavailable& lost, const PlannedNode& node);

/// Ends the nodes that the loss hits, and sells its offerings out. Their pods wait for a place.
void lose(Fleet& fleet, const Unavailable& lost);

} // namespace cutlist::simulate
