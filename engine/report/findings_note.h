#pragma once

#include "core/finding.h"
#include "report/report.h"

namespace cutlist::report {

/// Adds the JSON field `findings`. Markdown and HTML get a section of the warnings too, since whoever reads those never
/// sees the terminal.
void noteFindings(Report& report, const Findings& findings, Format format);

} // namespace cutlist::report
