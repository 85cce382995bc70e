#pragma once

#include "analysis/cost/cost.h"
#include "core/control.h"

namespace cutlist {

class Planner;
struct QuotaReport;

/// What is known without a plan: from reading, and the checks.
Findings findingsOf(const Planner& planner, const Project& project);

/// Every finding about a plan: from reading, the checks, planning, the bill, quotas and the age of the prices.
Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const Control& control = {});
/// For a caller that has the quota report already.
Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const QuotaReport& quotas);

} // namespace cutlist
