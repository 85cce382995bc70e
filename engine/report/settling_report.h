#pragma once

#include "analysis/reasons/settling.h"
#include "report/report.h"

// What the controllers do on the way to rest, for the reports of a plan and of a comparison.
namespace cutlist::report {

Table settlingTable(const std::vector<SettlingStep>& steps);
/// Adds nothing for a cluster that is at rest already.
void addSettling(Report& report, const Project& project, const Plan& plan);

Value rolloutValue(const NamedRollout& rollout);
Value driftValue(const DriftedNode& drifted);
/// `rollouts`, `drift`, `preemptions` and `emptied`.
Value settlingValue(const Project& project, const Plan& plan);

} // namespace cutlist::report
