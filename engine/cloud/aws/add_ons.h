#pragma once

#include "cloud/aws/cluster_config.h"
#include "model/project.h"

namespace cutlist::aws {

/// Adds the DaemonSets that EKS installs, which are seldom in a repository. Pods and nodes must be in place.
void assumeAddOns(Project& project, const ClusterConfig& config);

/// In any namespace; null when there is none.
const DaemonSet* findDaemonSet(const Project& project, std::string_view name);

} // namespace cutlist::aws
