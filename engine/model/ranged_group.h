#pragma once

#include "model/running_node.h"

namespace cutlist {

/// A node group that Cluster Autoscaler grows, a node at a time, for pods that no NodePool takes.
/// The nodes that it starts with are among the project's.
struct RangedGroup {
    std::string name;
    Origin origin;
    std::int64_t size = 0; ///< The nodes that it starts with.
    std::int64_t most = 0;
    std::vector<RunningNode> blanks; ///< A new node in each of its zones, without a name. Never empty.

    /// The node that makes it `number` strong, in the zone of `blanks[zone]`.
    RunningNode node(std::int64_t number, std::size_t zone) const;
};

} // namespace cutlist
