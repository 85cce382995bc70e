#pragma once

#include "model/project.h"
#include "model/settling.h"

namespace cutlist {

/// The running nodes that are no longer what their pools ask for, by name (nodeclaim/disruption/drift.go).
std::vector<DriftedNode> driftOf(const Project& project);

/// What the project's running nodes were launched from. Give it to an edited copy as its `applied`.
std::shared_ptr<const AppliedPools> appliedOf(const Project& project);

/// The running nodes that drift in `after` and not in `before`.
std::vector<DriftedNode> findDrift(const Project& before, const Project& after);

/// "its label kubernetes.io/arch no longer meets the pool's requirements"
std::string describe(const DriftedNode& drifted);

} // namespace cutlist
