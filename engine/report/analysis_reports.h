#pragma once

#include "analysis/advice/advice.h"
#include "analysis/explain/explain.h"
#include "analysis/whatif/compare.h"
#include "analysis/whatif/outages.h"
#include "formats/input/source.h"
#include "report/common.h"

// Each is ready for render(). `sources` are those of the project, for the diffs of fixes and suggestions.
namespace cutlist::report {

Report workloadsReport(const std::vector<WorkloadExplanation>& explanations, const Plan& plan, const Sources& sources,
                       const std::vector<DaemonExplanation>& daemons = {});
Report nodeReport(const NodeExplanation& explanation);
Report outagesReport(const Outages& outages);
Report comparisonReport(const Comparison& comparison);
Report variantsReport(const std::vector<Comparison>& comparisons);
Report adviceReport(const Advice& advice, const Sources& sources);

// The window shows these tables too. A row's place is that of its subject.
Table outagesTable(const Outages& outages);
Table unreadChangesTable(const std::vector<UnreadChange>& changes);

} // namespace cutlist::report
