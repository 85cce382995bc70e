#pragma once

#include "simulate/fleet.h"

#include <set>

namespace cutlist::literal {

using FleetHistory = std::set<std::multiset<std::string>>;

/// One pass of Karpenter's consolidation with no shortcuts: it counts everything afresh, and runs every trial. Only the
/// trial itself is the engine's. When it finds no action, each node has its Blocker.
/// `history` gathers the fleets that there have been, to tell when one comes back.
std::optional<ConsolidationStep> consolidateOnce(simulate::Fleet& fleet, FleetHistory& history);

} // namespace cutlist::literal
