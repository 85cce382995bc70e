#pragma once

#include "model/project.h"

namespace cutlist {

/// Warns where running nodes and pods are not what their pools and templates now ask for. A plan keeps them as they
/// are, so it does not show the change that is coming.
Findings checkRunningCluster(const Project& project);

} // namespace cutlist
