#pragma once

#include "core/interner.h"

namespace cutlist::schedule {

/// Free cpu and memory. Negative means closed to every pod.
struct Room {
    std::int64_t cpu = -1;
    std::int64_t memory = -1;

    bool holds(const Room& wanted) const { return wanted.cpu <= cpu && wanted.memory <= memory; }
};

/// Finds the first node that may have room, without looking at each full one.
class RoomTree {
public:
    void set(Id node, Room room);
    /// The first node from `from` on with that much room, or noId.
    Id firstFit(Id from, Room wanted) const;

private:
    void refresh(std::size_t branch);

    std::size_t m_leaves = 1;
    std::vector<Room> m_most{2}; ///< A heap: each entry has the most room of any node below it.
};

} // namespace cutlist::schedule
