#pragma once

#include "simulate/fleet.h"

#include <functional>

// Nodes that the controllers leave behind, and that Karpenter removes without launching another.
namespace cutlist::simulate {

using Moves = std::vector<std::pair<Id, schedule::Assigned>>;

/// Whether each node is one that consolidation may take, for a budget's `reason`.
std::vector<bool> removableNodes(Fleet& fleet, std::string_view reason);

/// Where a node's pods would go among the other nodes. Empty when one has no place. The fleet stays as it is.
std::optional<Moves> movesOff(Fleet& fleet, Id node, const Control& control);

/// Removes the launched nodes that have a pod of a rollout, as far as their pods now fit on other nodes.
bool removeSurgeNodes(Fleet& fleet, const std::function<bool(Id pod)>& isSuccessor, const Control& control);

/// Removes the nodes that had pods and have none left. Returns the names of the running ones.
std::vector<std::string> removeEmptiedNodes(Fleet& fleet);

} // namespace cutlist::simulate
