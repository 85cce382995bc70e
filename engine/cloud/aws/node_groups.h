#pragma once

#include "catalog/catalog.h"
#include "cloud/aws/cluster_config.h"
#include "model/project.h"

namespace cutlist::aws {

/// Adds the nodes of each group that the input has no Node of, and the groups that may grow.
/// `catalog` is null when the region has none.
void addNodeGroups(Project& project, const ClusterConfig& config, const Catalog* catalog);

} // namespace cutlist::aws
