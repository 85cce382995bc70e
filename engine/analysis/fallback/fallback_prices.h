#pragma once

#include "analysis/fallback/fallback.h"
#include "core/control.h"

// What each step of a chain would bring. Each of these plans again, once for every step. They throw Cancelled.
namespace cutlist {

class Planner;

/// The chain with that step's figures, for each step, once every earlier step is sold out.
std::vector<FallbackChain> chainsFromEachStep(const Planner& planner, const Project& project,
                                              const PlanOptions& options, const FallbackChain& chain,
                                              const Control& control = {});

struct PricedChain {
    FallbackChain chain;
    /// As chainsFromEachStep() gives it. Empty for terms written by hand, and in a project too large to plan again.
    std::vector<FallbackChain> fromEachStep;
};

std::vector<PricedChain> priceFallbacks(const Planner& planner, const Project& project, const Plan& plan,
                                        const Bill& bill, const Control& control = {});

/// A step's "sold out" switch.
struct SoldOutSwitch {
    bool on = false; ///< The scenario leaves nothing of the step on offer.
    /// What flipping it takes out of Scenario::unavailable, or else puts in. Empty when the step has no offering.
    std::vector<Unavailable> entries;
    double perMonthChange = 0; ///< Of the whole bill, when it is flipped.
    std::int64_t pendingChange = 0;
};

std::vector<SoldOutSwitch> soldOutSwitches(const Planner& planner, const Project& project, const Plan& plan,
                                           const FallbackChain& chain, const Control& control = {});

} // namespace cutlist
