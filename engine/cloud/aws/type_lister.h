#pragma once

#include "cloud/aws/ec2.h"

namespace cutlist::aws {

/// The catalog's types as an EC2NodeClass or Auto Mode's NodeClass sees them. `cloud` says what its machines are like.
TypeList listTypesOf(const Ec2& cloud, const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass);

} // namespace cutlist::aws
