#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// The fleet's nodes, pending pods and findings as a Plan. It moves them out, so the fleet is spent.
Plan planOf(Fleet& fleet, const Control& control);

} // namespace cutlist::simulate
