#pragma once

#include "catalog/catalog.h"
#include "cloud/aws/cluster_config.h"
#include "model/running_node.h"
#include "model/scenario.h"

namespace cutlist::aws {

/// A new node of the group, without a name, in each of its zones that offers one of its types.
std::vector<RunningNode> blankNodesOf(const GroupSpec& group, CapacityType capacityType, const Catalog& catalog,
                                      const Scenario& scenario);

} // namespace cutlist::aws
