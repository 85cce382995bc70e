#pragma once

#include "answers/revisions.h"
#include "report/report.h"

namespace cutlist::report {

/// A pull request's comment. `failedGates` are clauses. It has its findings and prices already.
Report revisionsReport(const RevisionComparison& compared, const std::vector<std::string>& failedGates, Format format);

/// Those of all environments, each once.
Findings newFindingsOf(const RevisionComparison& compared);

} // namespace cutlist::report
