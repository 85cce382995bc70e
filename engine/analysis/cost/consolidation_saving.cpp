#include "analysis/cost/consolidation_saving.h"

#include "simulate/planner.h"

namespace cutlist {

double consolidationSaving(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                           const Control& control) {
    if (plan.steps.empty())
        return 0;
    PlanOptions options = plan.options;
    options.consolidate = false;
    const Plan before = planner.plan(project, options, control.quiet());
    return billOf(project, before, planner.catalog()).perMonth() - bill.perMonth();
}

} // namespace cutlist
