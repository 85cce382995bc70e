#include "report/findings_note.h"

#include "core/merge_findings.h"
#include "report/common.h"

#include <algorithm>
#include <iterator>

namespace cutlist::report {

std::vector<std::string> linesOf(const Finding& finding) {
    std::vector<std::string> lines{describe(finding)};
    for (const std::string& line : describeObjects(finding, mostObjectsShown))
        lines.push_back("↳ " + line);
    return lines;
}

void noteFindings(Report& report, Findings findings, Format format) {
    mergeRepeats(findings);
    report.json.set("findings", toValue(findings));
    if (format != Format::Markdown && format != Format::Html)
        return;
    Bullets warnings;
    for (const Finding& finding : findings)
        if (finding.severity != Severity::Info)
            std::ranges::move(linesOf(finding), std::back_inserter(warnings.items));
    if (!warnings.items.empty())
        report.addSection("Warnings").emplace_back(std::move(warnings));
}

} // namespace cutlist::report
