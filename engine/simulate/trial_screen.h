#pragma once

#include "simulate/room_bound.h"

namespace cutlist::simulate {

/// Knows which trials must fail, so that they need no round. Karpenter tries every candidate again after each action,
/// and nearly all fail again. Nothing here has a counterpart there: it may only ever save time.
class TrialScreen {
public:
    explicit TrialScreen(Fleet& fleet) : m_fleet(fleet), m_reaches(fleet), m_bound(fleet, m_reaches) {}
    TrialScreen(const TrialScreen&) = delete;
    TrialScreen& operator=(const TrialScreen&) = delete;

    /// Call first, and after each change of the fleet.
    void update();
    bool mustFail(std::span<const Id> nodes);
    /// The trial of this node alone has just failed. That stands until something within its pods' reach changes.
    void noteFailure(Id node);

private:
    /// A node at the last update.
    struct Seen {
        std::uint64_t revision = 0;
        bool present = false;
        bool failed = false;
        std::vector<Id> countedIn; ///< The topology groups that count its pods.
    };
    struct Changes {
        std::vector<Id> likenesses;
        std::vector<Id> pools;
        std::vector<bool> groups;
        bool everything = false;
    };

    bool hasBystanders() const;
    void notice(Id node, Changes& changes);
    bool touches(const Changes& changes, Id node);

    Fleet& m_fleet;
    Reaches m_reaches;
    RoomBound m_bound;
    std::vector<Seen> m_seen;
    std::vector<int> m_present; ///< How many nodes have each likeness.
    std::uint64_t m_supplyRevision = 0;
};

} // namespace cutlist::simulate
