#pragma once

#include "core/interner.h"

#include <array>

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
    /// Cpu, memory, and the lesser of the two at 1 and at 4 GiB a core. In a full cluster some nodes have only cpu left
    /// and the rest only memory, so by the first two alone every branch would seem to have room.
    using Measures = std::array<std::int64_t, 4>;

    static Measures measure(Room room);
    /// Returns whether the branch changed.
    bool refresh(std::size_t branch);

    std::size_t m_leaves = 1;
    std::vector<Measures> m_most{measure({}), measure({})}; ///< A heap: each entry has the most of any node below it.
};

} // namespace cutlist::schedule
