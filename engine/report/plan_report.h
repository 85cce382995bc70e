#pragma once

#include "analysis/cost/cost.h"
#include "core/control.h"
#include "report/report.h"

namespace cutlist {
class Planner;
}

namespace cutlist::report {

struct RenderedPlan {
    std::string text;
    Findings findings; ///< All of them: from reading, the checks, planning, billing, quotas and the age of prices.
    Bill bill;
};

/// The fleet, its bill, what is pending and why, fallbacks and quotas. It may plan again.
RenderedPlan renderPlan(const Planner& planner, const Project& project, const Plan& plan, Format format,
                        const Screen& screen = {}, const Control& control = {});

} // namespace cutlist::report
