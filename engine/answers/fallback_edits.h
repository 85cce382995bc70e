#pragma once

#include "analysis/fallback/fallback.h"
#include "core/control.h"
#include "formats/input/source.h"
#include "model/edit.h"

// What can be changed about a fallback chain, as edits to the input.
namespace cutlist {

class Planner;

Edit setStrategy(const GpuPreference& list, GpuPreference::Strategy strategy);

/// An edit that lacks only its value, of the list that holds the chain's steps: a GPU list's choices, a claim's
/// entries, or a pod template's terms. Its path is empty when the input has no such list.
Edit stepsEdit(const Project& project, const FallbackChain& chain);
/// The list with one item taken out, and put back at another place.
Value withItemMoved(Value list, std::size_t from, std::size_t to);

/// The input with these entries put into its Scenario's `unavailable`, or taken out. If it has no Scenario, it gets
/// one for `region`. Throws InputError.
Sources withSoldOut(const Sources& sources, const std::string& region, const std::vector<Unavailable>& entries,
                    bool soldOut);

/// A chain under one strategy.
struct ChainOutcome {
    FallbackChain chain;
    std::vector<FallbackChain> fromEachStep; ///< As chainsFromEachStep() gives it.
    double perMonth = 0;                     ///< Of the whole project.
};

/// Plans the project, for a workload that has a chain.
ChainOutcome outcomeOfChain(const Planner& planner, const Project& project, const PlanOptions& options, int workload,
                            const Control& control = {});
/// Reads and plans the project again, with the chain's list under the strategy that it does not have.
/// Throws InputError when that one cannot be compiled.
ChainOutcome underOtherStrategy(const Planner& planner, const Sources& sources, const Overrides& overrides,
                                const PlanOptions& options, const FallbackChain& chain, const Control& control = {});

} // namespace cutlist
