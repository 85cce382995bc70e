#pragma once

#include "model/project.h"
#include "model/repository.h"
#include "report/report.h"

namespace cutlist::report {

/// What was read, and `findings`.
Report checkReport(const Project& project, const Findings& findings);

/// For JSON alone: what there is to choose from, when no environment was chosen.
Report environmentsReport(const std::vector<ClusterEnvironment>& environments);

} // namespace cutlist::report
