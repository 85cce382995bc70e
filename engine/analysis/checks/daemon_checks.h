#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// Notes each pool whose nodes Karpenter sizes for much more of DaemonSets than runs on them.
Findings checkDaemonOverhead(const Project& project, const Plan& plan);

} // namespace cutlist
