#pragma once

#include "model/project.h"

namespace cutlist {

/// A running node that an edit replaces.
struct DriftedNode {
    enum class Reason : std::uint8_t { Requirements, Template, NodeClass, PoolRemoved };

    std::string node;
    std::string pool;
    Reason reason = Reason::Requirements;
    std::string field; ///< The label that no longer fits, or the field that changed.
};

/// The running nodes of `before` that Karpenter replaces once its pools and node classes become those of `after`.
std::vector<DriftedNode> findDrift(const Project& before, const Project& after);

/// "its label kubernetes.io/arch no longer meets the pool's requirements"
std::string describe(const DriftedNode& drifted);

} // namespace cutlist
