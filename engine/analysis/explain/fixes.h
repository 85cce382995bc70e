#pragma once

#include "analysis/explain/explain.h"

namespace cutlist::explain {

/// Tries remedies, and remedies for what each then runs into. It keeps those that place pods of the workload and
/// leave no other workload worse off.
std::vector<Fix> findFixes(const Planner& planner, const Project& project, const Plan& plan, int workload,
                           const Control& control);

} // namespace cutlist::explain
