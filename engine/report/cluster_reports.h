#pragma once

#include "remote/cluster/access.h"
#include "remote/cluster/apply.h"
#include "remote/cluster/import.h"
#include "remote/cluster/rights.h"
#include "report/report.h"

// The command line and the window show the same words. Findings are in the JSON only, until addFindings().
namespace cutlist::report {

Report previewReport(const Preview& preview);
Report applyReport(const Preview& preview, const ApplyResult& result);
Report importReport(const ClusterAccess& access, const ClusterImport& imported);
Report connectionReport(const ClusterAccess& access, const ConnectionTest& test);

/// As the first section.
void addFindings(Report& report, const Findings& findings);

/// One sentence, which after a failure names what was written and what was not.
std::string sayOutcome(const Preview& preview, const ApplyResult& result);

} // namespace cutlist::report
