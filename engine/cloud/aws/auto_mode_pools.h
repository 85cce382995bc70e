#pragma once

#include "cloud/aws/auto_mode.h"
#include "cloud/aws/cluster_config.h"
#include "cloud/aws/keys.h"
#include "model/project.h"

namespace cutlist::aws {

inline bool isAutoMode(const NodePool& pool) {
    return &cloudOf(pool) == &autoMode();
}

inline bool isAutoMode(const RunningNode& node) {
    return valueOf(node.machine->labels, computeTypeKey) == "auto";
}

/// Adds Auto Mode's built-in pools, which no repository has. `asked` is what pods require of their nodes.
void assumeBuiltInPools(Project& project, const ClusterConfig& config, const Term& asked);

} // namespace cutlist::aws
