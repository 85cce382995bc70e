#include "inputs.h"
#include "options.h"
#include "report/analysis_reports.h"

namespace cutlist::cli {
namespace {

Exit runOutages(Invocation& call) {
    const Gates gates(call);
    const Inputs inputs = readInputs(call, call.operands());
    const Plan plan = inputs.plan(call);
    const Outages outages = findOutages(*inputs.planner, inputs.project, plan, call.control());
    present(call, inputs, plan, report::outagesReport(outages));

    Exit exit = gates.judgeUnread(inputs.project);
    exit = std::max(exit, gates.judge(outages.normal.pendingPods, outages.normal.perMonth));
    for (const Outage& outage : outages.losses)
        exit = std::max(exit, gates.judge(outage.headline.pendingPods, outage.headline.perMonth,
                                          "the loss \"" + outage.title + "\""));
    return exit;
}

} // namespace

Command outagesCommand() {
    return {"outages", "Plan under each loss of spot, a zone, a GPU model, a family or a reservation", pathOperands(),
            projectOptions() + planningOptions() + gateOptions(), runOutages};
}

} // namespace cutlist::cli
