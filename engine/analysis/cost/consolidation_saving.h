#pragma once

#include "analysis/cost/cost.h"
#include "core/control.h"

namespace cutlist {

class Planner;

/// What the plan's consolidation steps take off the monthly bill. The steps themselves count in the prices that
/// Karpenter decides by, which know no discount or commitment. Plans again, if there is a step. Throws Cancelled.
double consolidationSaving(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                           const Control& control = {});

} // namespace cutlist
