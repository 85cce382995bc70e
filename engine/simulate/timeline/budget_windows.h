#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// When the pools' scheduled budgets are active, for one stage.
class BudgetWindows {
public:
    explicit BudgetWindows(LiveCluster& cluster);

    /// Tells the fleet which are active now. Returns when that next changes.
    Millis publish();

private:
    struct Scheduled {
        std::size_t pool = 0;
        std::size_t budget = 0;
        Steps active;
    };

    LiveCluster& m_cluster;
    std::vector<Scheduled> m_scheduled;
};

} // namespace cutlist::simulate
