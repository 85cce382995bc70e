#pragma once

#include "model/project.h"
#include "model/settling.h"

namespace cutlist {

/// The running nodes of `before` that Karpenter replaces once its pools and node classes become those of `after`.
std::vector<DriftedNode> findDrift(const Project& before, const Project& after);

/// "its label kubernetes.io/arch no longer meets the pool's requirements"
std::string describe(const DriftedNode& drifted);

} // namespace cutlist
