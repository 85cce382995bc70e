#pragma once

#include "simulate/reach.h"

#include <span>

namespace cutlist::simulate {

/// Refuses a trial without a round: the other nodes cannot take all of its pods, and no cheaper type holds the rest.
/// It looks only at cpu and memory, so a trial that it lets through may still fail.
class RoomBound {
public:
    RoomBound(Fleet& fleet, Reaches& reaches);

    /// For a pod that the fleet may come to have.
    void expect(const schedule::Shape& shape);
    /// Call after the fleet has changed and its supply is published.
    void update();
    bool rulesOut(std::span<const Id> nodes);
    /// Whether the nodes are spot, and so cannot be replaced from a pool that allows spot.
    bool staysSpot(std::span<const Id> nodes);
    bool allowsSpot(Id pool) { return ladderOf(pool).allowsSpot; }

private:
    /// A node that has room for the smallest pod.
    struct Gap {
        Id node = 0;
        schedule::Room room;
    };
    struct Rung {
        double price = 0;
        schedule::Room room; ///< Beside the pool's DaemonSets.
    };
    /// What a pool can launch, cheapest first, without the types that a cheaper one matches in room.
    struct Ladder {
        std::vector<Rung> rungs;
        bool allowsSpot = false;
    };

    schedule::Room leftOver(Id node);
    const Ladder& ladderOf(Id pool);

    Fleet& m_fleet;
    Reaches& m_reaches;
    schedule::Room m_smallest;
    std::vector<Gap> m_gaps;
    std::vector<schedule::Room> m_usable; ///< Reused, so that a refusal allocates nothing.
    bool m_spotStays = false;             ///< Spot-to-spot is off, and only an evicted pod could get round that.
    std::uint64_t m_supplyRevision = 0;
    std::vector<std::optional<Ladder>> m_ladders; ///< By pool.
    std::vector<bool> m_pools;                    ///< Reused likewise.
};

} // namespace cutlist::simulate
