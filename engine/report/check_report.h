#pragma once

#include "model/project.h"
#include "report/report.h"

namespace cutlist::report {

/// What was read, and `findings`.
Report checkReport(const Project& project, const Findings& findings);

} // namespace cutlist::report
