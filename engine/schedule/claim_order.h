#pragma once

#include "schedule/room_tree.h"

#include <optional>

namespace cutlist::schedule {

/// Open claims, fewest pods first, exactly as a stable sort before each attempt would leave them: a claim that gains a
/// pod moves to the front of the next count's list, and a new one joins the end of the first.
class ClaimOrder {
public:
    /// How far one kind of pod has looked. Before `frontier`, only the claims in `retry` might still take it.
    struct Scan {
        std::vector<Id> retry;
        Id frontier = noId;
    };

    Scan startScan() const { return {{}, firstFrom(1)}; }
    /// The first claim from `claim` on that may have room, or noId.
    Id firstFit(Id claim, Room wanted) const;
    Id after(Id claim) const;

    /// Records that `claim`, which may be new, took a pod. A claim with no room is retired.
    /// Each of `scans` will look at it again.
    void grow(Id claim, std::optional<Room> room, std::vector<Scan>& scans);

private:
    struct Entry {
        Room room;
        Id next = noId;
        Id previous = noId;
        Id pods = 0;
        std::int32_t place = 0; ///< Orders those with as many pods.
    };
    struct List {
        Id first = noId;
        Id last = noId;
    };

    Id firstFrom(Id pods) const;
    bool precedes(Id left, Id right) const;
    void unlink(Id claim);
    void link(Id claim);

    std::vector<Entry> m_entries;
    std::vector<List> m_lists; ///< By count of pods.
    std::int32_t m_clock = 0;
};

} // namespace cutlist::schedule
