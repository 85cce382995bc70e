#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist::explain {

/// Empty for a node of no group.
std::string_view groupOf(const InstanceType& machine);

/// Why no node group takes a pod whose labels and tolerations suit one. Empty when it suits none.
std::string sayGroupsFull(const Project& project, const PodSpec& pod);

/// Why a node that Karpenter did not launch in this plan has its size.
std::string sayRunningSize(const Project& project, const PlannedNode& node);

} // namespace cutlist::explain
