#pragma once

#include "simulate/fleet.h"

// The pods of CapacityBuffers. They join every round and are never bound, so real pods take their room.
namespace cutlist::simulate {

/// Puts them in the queue, each after the real pods of its size.
void addSparePods(const Fleet& fleet, std::vector<schedule::Queued>& queue);
/// Moves them to RoundResult::spare.
schedule::RoundResult withSparePodsApart(schedule::RoundResult round);
/// Marks the nodes on which a round of provisioning found them room.
void keepSpareRoom(Fleet& fleet, std::vector<schedule::SparePod> spare);
/// As that round left them.
std::vector<BufferRoom> bufferRoomsOf(const Fleet& fleet);

} // namespace cutlist::simulate
