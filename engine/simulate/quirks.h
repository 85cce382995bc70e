#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Adds a finding for each place where the plan follows Karpenter into something that the input did not ask for.
void noteQuirks(Fleet& fleet);

} // namespace cutlist::simulate
