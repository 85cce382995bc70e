#pragma once

#include "cloud/aws/cluster_config.h"
#include "model/project.h"

namespace cutlist::aws {

/// The best evidence of the cluster's zones, besides the Scenario and a node class's status.
ZoneClues zoneCluesOf(const Project& project, const ClusterConfig& config);

} // namespace cutlist::aws
