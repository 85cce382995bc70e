#include "report/findings_note.h"

#include "core/wording.h"
#include "report/common.h"

namespace cutlist::report {

void noteFindings(Report& report, const Findings& findings, Format format) {
    report.json.set("findings", toValue(findings));
    if (format != Format::Markdown && format != Format::Html)
        return;
    Bullets warnings;
    std::int64_t more = 0;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Info)
            continue;
        if (warnings.items.size() < mostRowsShown)
            warnings.items.push_back(describe(finding));
        else
            ++more;
    }
    if (more > 0)
        warnings.items.push_back("and " + sayCount(more) + " more");
    if (!warnings.items.empty())
        report.addSection("Warnings").emplace_back(std::move(warnings));
}

} // namespace cutlist::report
