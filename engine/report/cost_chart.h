#pragma once

#include "analysis/cost/cost.h"
#include "report/report.h"

namespace cutlist::report {

/// A bar for each row of a breakdown, with the smallest groups as one.
BarChart costChart(const std::vector<CostRow>& rows);

} // namespace cutlist::report
