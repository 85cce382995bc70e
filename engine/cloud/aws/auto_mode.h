#pragma once

#include "cloud/aws/ec2.h"

namespace cutlist::aws {

/// EKS Auto Mode: EC2's machines, under a node class and a prefix of labels of its own.
const Cloud& autoMode();

} // namespace cutlist::aws
