#pragma once

#include "analysis/cost.h"
#include "core/control.h"

namespace cutlist {

class Planner;

/// Every finding about a plan: from reading, the checks, planning, the bill, quotas and the age of the prices.
Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const Control& control = {});

} // namespace cutlist
