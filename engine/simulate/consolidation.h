#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Removes and replaces nodes until Karpenter would find nothing more to do, or would only repeat itself. Each node
/// that stays gets its Blocker. It stops early, and gives no Blockers, at a step that removes the node named
/// `lastNode`.
std::vector<ConsolidationStep> consolidate(Fleet& fleet, const Control& control, std::string_view lastNode = {});
/// The first of those methods alone.
std::vector<ConsolidationStep> deleteEmptyNodes(Fleet& fleet, const Control& control);
/// Takes a step that `consolidate` found for a fleet in the same state, without the search.
ConsolidationStep repeat(Fleet& fleet, const ConsolidationStep& step, const Control& control);
/// A plan has no time of day, so says which pools have budgets that it leaves out.
void noteScheduledBudgets(Fleet& fleet);

} // namespace cutlist::simulate
