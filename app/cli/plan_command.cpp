#include "inputs.h"
#include "options.h"
#include "report/plan_report.h"

#include <algorithm>

namespace cutlist::cli {
namespace {

Exit runPlan(Invocation& call) {
    const Gates gates(call);
    const auto [project, planner] = readInputs(call, call.operands());
    const Plan plan = planner->plan(project, planOptionsOf(call), call.control());
    const auto rendered = report::renderPlan(*planner, project, plan, call.format(), call.screen(), call.control());
    call.tell(rendered.findings);
    call.write(rendered.text);
    const Exit unread = gates.judgeUnread(project);
    return std::max(unread, gates.judge(plan.pendingCount(), rendered.bill.perMonth()));
}

} // namespace

Command planCommand() {
    return {"plan", "Show the nodes that Karpenter launches, and their cost", pathOperands(),
            projectOptions() + planningOptions() + gateOptions(), runPlan};
}

} // namespace cutlist::cli
