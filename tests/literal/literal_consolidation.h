#pragma once

#include "simulate/fleet.h"

namespace cutlist::literal {

/// One pass of Karpenter's consolidation with no shortcuts: it counts everything afresh, and runs every trial. Only the
/// trial itself is the engine's. When it finds no action, each node has its Blocker.
std::optional<ConsolidationStep> consolidateOnce(simulate::Fleet& fleet);

} // namespace cutlist::literal
