#pragma once

#include "model/replay_log.h"
#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Keeps a fleet's nodes in the order that a round tries them: the initialized first, and each group by name, which is
/// random (sortExistingNodes). So a node's id in the fleet changes, and its row in the log names it for good.
class NodeOrder {
public:
    explicit NodeOrder(std::uint64_t seed) : m_seed(seed) {}

    /// `rows` has one for each of the fleet's nodes, and noRow for a removed one. They keep their order.
    void reset(Fleet& fleet, std::vector<int> rows);
    /// For the first of the fleet's nodes that has no row yet.
    void add(int row);
    /// Gives those that were added their places.
    void sortStarting();
    /// Moves a node among the initialized.
    void promote(int row);
    /// For a node that the fleet has removed.
    void remove(int row);

    Id idOf(int row) const { return m_ids[row]; }
    /// noRow for a vacancy.
    int rowAt(Id id) const { return m_rows[id]; }

private:
    void exchange(Id first, Id second);
    void widen();
    void trim();

    std::uint64_t m_seed;
    Fleet* m_fleet = nullptr;
    std::vector<int> m_rows;
    std::vector<Id> m_ids;
    bool m_sorted = true;
    Id m_firstStarting = 0;
    Id m_initialized = 0; ///< The nodes before that. The other places there are vacant.
};

} // namespace cutlist::simulate
