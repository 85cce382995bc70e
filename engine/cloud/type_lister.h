#pragma once

#include "catalog/type_list.h"

namespace cutlist {

/// Reads only the scenario's zones, reservations, and settings for Karpenter and EKS.
TypeList listTypes(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass);

} // namespace cutlist
