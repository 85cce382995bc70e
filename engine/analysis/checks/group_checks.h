#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// Names each node group that would take pending pods if it had more nodes.
Findings checkFullGroups(const Project& project, const Plan& plan);

} // namespace cutlist
