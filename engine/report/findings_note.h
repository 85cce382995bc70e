#pragma once

#include "core/finding.h"
#include "report/report.h"

namespace cutlist::report {

/// Under a finding, but for `check` and JSON.
inline constexpr std::size_t mostObjectsShown = 8;

/// The finding, and then its objects.
std::vector<std::string> linesOf(const Finding& finding, std::size_t mostObjects);

/// Adds the JSON field `findings`. Markdown and HTML get a section of the warnings too, since whoever reads those never
/// sees the terminal.
void noteFindings(Report& report, Findings findings, Format format);

} // namespace cutlist::report
