#pragma once

#include "answers/fallback_edits.h"

// The GPU list that is offered for a chain that follows a device claim's firstAvailable.
namespace cutlist {

/// The edit that adds the list. Empty when Karpenter launches nothing for the claim, or has no choice to make.
Edits addOrderedList(const Sources& sources, const Project& project, const FallbackChain& chain);

/// Reads and plans the project again with those edits. The outcome has the chain's own steps, each with the figures of
/// the list's choices for it. Throws InputError.
ChainOutcome underOrderedList(const Planner& planner, const Sources& sources, const Overrides& overrides,
                              const PlanOptions& options, const FallbackChain& chain, const Edits& edits,
                              const Control& control = {});

} // namespace cutlist
