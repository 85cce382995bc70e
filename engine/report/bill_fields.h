#pragma once

#include "analysis/cost/cost.h"

#include <array>

// The JSON fields that a plan's bill and a replay's have in common.
namespace cutlist::report {

/// In dollars a month. They follow `perMonth`.
inline auto billAmountFields(const Bill& bill) {
    return std::to_array<std::pair<const char*, double>>({{"perMonthAtLeast", bill.perMonthAtLeast()},
                                                          {"perMonthAtMost", bill.perMonthAtMost()},
                                                          {"instances", bill.instances},
                                                          {"spot", bill.split.spot},
                                                          {"onDemand", bill.split.onDemand},
                                                          {"reserved", bill.split.reserved},
                                                          {"other", bill.split.other}});
}

inline constexpr std::array billShareFields{
    std::pair{"byNodePool", CostGrouping::Pool}, std::pair{"byWorkload", CostGrouping::Workload},
    std::pair{"byNamespace", CostGrouping::Namespace}, std::pair{"byZone", CostGrouping::Zone}};

} // namespace cutlist::report
