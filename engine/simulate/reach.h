#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Where a node's pods might go if it were removed. It may say too much, and never says too little.
struct Reach {
    std::vector<schedule::Room> requests; ///< Those that are not zero, by rising cpu for their memory.
    std::vector<bool> pools;              ///< Whether each might launch a node for one of the pods.
    std::vector<Id> groups;               ///< The topology groups that bind any of them.
    bool keepsSpot = true;                ///< None of them can take spot away from a claim.
};

inline schedule::Room cpuAndMemoryOf(const schedule::Amounts& amounts) {
    return {amounts[schedule::cpuSlot], amounts[schedule::memorySlot]};
}

/// Whether a claim that allows spot still does with this pod on it.
bool keepsSpot(schedule::Cluster& cluster, const schedule::Shape& shape);
/// False only when no claim of the pool, however narrowed, is compatible with `wanted`.
bool mayMeet(const schedule::RuleTable& rules, const schedule::Pool& pool, schedule::SetId wanted);

/// The reach of each node of a fleet, worked out again only when its pods change.
class Reaches {
public:
    explicit Reaches(Fleet& fleet) : m_fleet(fleet) {}

    /// Call when nodes have been added. It voids the references that `of` gave.
    void update();
    const Reach& of(Id node) { return current(node).reach; }
    /// Nodes of one likeness have the same labels and taints.
    Id likenessOf(Id node) const { return m_nodes[node].likeness; }
    /// Whether labels and taints let any of the node's pods onto nodes of that likeness.
    bool mayJoin(Id node, Id likeness);

private:
    struct Known {
        Id likeness = 0;
        std::uint64_t revision = 0;
        Reach reach;
        std::vector<std::optional<bool>> joins; ///< By likeness.
    };

    Known& current(Id node);

    Fleet& m_fleet;
    Interner<std::pair<schedule::SetId, Id>> m_likenesses;
    std::vector<Known> m_nodes;
};

} // namespace cutlist::simulate
