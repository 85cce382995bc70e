#pragma once

#include "core/finding.h"
#include "report/report.h"

namespace cutlist::report {

/// Under a finding. JSON has them all.
inline constexpr std::size_t mostObjectsShown = 8;

/// The finding, and then its objects.
std::vector<std::string> linesOf(const Finding& finding);

/// Adds the JSON field `findings`. Markdown and HTML get a section of the warnings too, since whoever reads those never
/// sees the terminal.
void noteFindings(Report& report, Findings findings, Format format);

} // namespace cutlist::report
