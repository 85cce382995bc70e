#pragma once

#include "model/billing.h"
#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// The hours in a month that each node runs: those of its longest-running workload, if Karpenter may remove it once
/// it is empty, and else all. The Scenario's hours for a workload win over those of its
/// schedule. Workloads that do not always run are taken to start together.
std::vector<double> runningHours(const Project& project, const Plan& plan, const BillingTerms& terms,
                                 Findings& findings);

} // namespace cutlist
