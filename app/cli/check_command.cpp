#include "analysis/checks/plan_findings.h"
#include "core/wording.h"
#include "gates.h"
#include "inputs.h"
#include "options.h"
#include "report/check_report.h"

#include <algorithm>
#include <set>

namespace cutlist::cli {
namespace {

Inputs readOrListEnvironments(Invocation& call) {
    try {
        return readInputs(call, call.operands());
    } catch (const EnvironmentNeeded& error) {
        if (call.format() == report::Format::Json)
            call.print(report::environmentsReport(error.environments));
        throw;
    }
}

Exit runCheck(Invocation& call) {
    const Inputs inputs = readOrListEnvironments(call);
    const Findings findings = findingsOf(*inputs.planner, inputs.project);
    // A table is read on the same screen as stderr, and already lists them.
    if (call.format() != report::Format::Table)
        call.tell(findings);
    call.print(report::checkReport(inputs.project, findings));

    const Severity least = call.value("--fail-on") == "warning" ? Severity::Warning : Severity::Error;
    Gates gates(call);
    gates.judgeUnread(inputs.project);
    // What is unread has been judged, and may be allowed.
    std::set<std::string> judged;
    for (const Unread& each : inputs.project.unread)
        judged.insert(each.label());
    const auto grave = std::ranges::count_if(findings, [&](const Finding& finding) {
        return finding.severity >= least && std::ranges::any_of(unmerged({finding}), [&](const Finding& each) {
                   return !judged.contains(each.object);
               });
    });
    if (call.has("--fail-on") && grave > 0)
        gates.fail(sayCount(grave, "finding") + " of severity " + call.value("--fail-on") + " or worse");
    return gates.verdict();
}

} // namespace

Command checkCommand() {
    const Options gate{{"--fail-on", "SEVERITY", "Exit 1 on a finding this grave or worse", {"warning", "error"}}};
    return {"check", "Show what was read, and what is wrong with it", pathOperands(),
            projectOptions() + gate + unreadOptions(), runCheck};
}

} // namespace cutlist::cli
