#include "inputs.h"
#include "options.h"
#include "report/types_report.h"

namespace cutlist::cli {
namespace {

Exit runTypes(Invocation& call) {
    const auto [project, planner] = readInputs(call, call.operands());
    const NodeClass nodeClass = project.nodeClasses.empty() ? NodeClass() : project.nodeClasses.front();
    call.print(report::typesReport(*planner->types(project.scenario, nodeClass), planner->catalog()));
    return Exit::Done;
}

} // namespace

Command typesCommand() {
    return {"types", "List instance types, as the first node class sees them", pathOperands(0), projectOptions(),
            runTypes};
}

} // namespace cutlist::cli
