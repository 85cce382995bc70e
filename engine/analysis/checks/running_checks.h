#pragma once

#include "model/project.h"

namespace cutlist {

/// Running nodes and pods that are not what their pools and templates ask for, and that a plan keeps as they are.
/// That is all of them in a bare plan, and else only the pods that no controller replaces, such as a paused one's.
Findings checkRunningCluster(const Project& project);

} // namespace cutlist
