#pragma once

#include "models/fleet.h"

namespace cutlist::ui {

/// What the selection lights in a plan. Everything else is dimmed.
class Spotlight {
public:
    /// Lights everything.
    Spotlight() = default;
    /// Lights everything when there is no such workload.
    static Spotlight onWorkload(const Snapshot& snapshot, const std::string& name);

    /// -1 unless a workload is lit.
    int workload() const { return m_workload; }
    bool lights(int node) const;
    bool lights(const FleetItem& item) const;
    /// What the lit workload requests on the item's average node.
    double litAmount(const FleetItem& item, const std::string& resource) const;

private:
    struct Share {
        bool lit = false;
        Resources requests;
    };

    const Share& shareOf(const FleetItem& item) const;

    int m_workload = -1;
    std::vector<Share> m_nodes; ///< Empty when everything is lit.
    /// So that a row of many nodes is summed once, not at each paint.
    mutable std::map<const FleetItem*, Share> m_sums;
};

} // namespace cutlist::ui
