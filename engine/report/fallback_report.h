#pragma once

#include "analysis/fallback/fallback_prices.h"
#include "report/report.h"

namespace cutlist::report {

/// The plan's sections on them; none when there is no chain.
void addFallbacks(Report& report, const Project& project, const std::vector<PricedChain>& chains);
/// The plan's JSON field `fallbacks`.
Value fallbacksValue(const Project& project, const std::vector<PricedChain>& chains);

} // namespace cutlist::report
