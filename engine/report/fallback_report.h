#pragma once

#include "analysis/fallback.h"
#include "core/control.h"
#include "report/report.h"

namespace cutlist {
class Planner;
}

namespace cutlist::report {

struct PricedChain {
    FallbackChain chain;
    /// As chainsFromEachStep() gives it. Empty for terms written by hand, and in a project too large to plan again.
    std::vector<FallbackChain> fromEachStep;
};

std::vector<PricedChain> priceFallbacks(const Planner& planner, const Project& project, const Plan& plan,
                                        const Bill& bill, const Control& control = {});

/// The plan's sections on them; none when there is no chain.
void addFallbacks(Report& report, const Project& project, const std::vector<PricedChain>& chains);
/// The plan's JSON field `fallbacks`.
Value fallbacksValue(const Project& project, const std::vector<PricedChain>& chains);

} // namespace cutlist::report
