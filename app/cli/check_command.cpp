#include "analysis/plan_findings.h"
#include "core/wording.h"
#include "inputs.h"
#include "options.h"
#include "report/check_report.h"

#include <algorithm>

namespace cutlist::cli {
namespace {

Exit runCheck(Invocation& call) {
    const Inputs inputs = readInputs(call, call.operands());
    const Findings findings = findingsOf(*inputs.planner, inputs.project);
    // A table is read on the same screen as stderr, and already lists them.
    if (call.format() != report::Format::Table)
        call.tell(findings);
    call.print(report::checkReport(inputs.project, findings));

    const Severity least = call.value("--fail-on") == "warning" ? Severity::Warning : Severity::Error;
    const auto grave = std::ranges::count_if(findings, [&](const Finding& each) { return each.severity >= least; });
    if (!call.has("--fail-on") || grave == 0)
        return Exit::Done;
    call.tell("gate failed: " + sayCount(grave, "finding") + " of severity " + call.value("--fail-on") + " or worse");
    return Exit::GateFailed;
}

} // namespace

Command checkCommand() {
    const Options gate{{"--fail-on", "SEVERITY", "Exit 1 on a finding this grave or worse", {"warning", "error"}}};
    return {"check", "Show what was read, and what is wrong with it", pathOperands(), projectOptions() + gate,
            runCheck};
}

} // namespace cutlist::cli
