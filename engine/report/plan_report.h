#pragma once

#include "core/control.h"
#include "model/plan.h"
#include "model/project.h"
#include "report/report.h"

namespace cutlist {
class Planner;
}

namespace cutlist::report {

struct RenderedPlan {
    std::string text;
    Findings findings; ///< All of them: from reading, the checks, planning, billing, quotas and the age of prices.
    double perMonth = 0;
};

/// The fleet, its bill, what is pending and why, fallbacks and quotas. It may plan again, for the quotas at peak.
RenderedPlan renderPlan(const Planner& planner, const Project& project, const Plan& plan, Format format,
                        const Screen& screen = {}, const Control& control = {});

} // namespace cutlist::report
