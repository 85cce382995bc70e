#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// The pods of CronJobs and of KEDA's cron triggers. They come to a fleet that is at rest without them.
class ScheduledPods {
public:
    /// Takes those that do not exist yet out of the fleet's queue.
    ScheduledPods(Fleet& fleet, const std::vector<PodRun>& demand);

    /// Places them, and gives its hours to each node that does not run all month. Nothing may move afterwards.
    void place(const Control& control);

private:
    std::optional<double> hoursOf(const FleetNode& node) const;
    void relieve(Id firstNew, const std::vector<bool>& removable, const Control& control);

    Fleet& m_fleet;
    std::unordered_map<Id, const Shift*> m_shifts; ///< By pod.
    std::map<std::string_view, std::vector<WaitingPod>> m_arrivals;
    std::vector<bool> m_goesWhenEmpty; ///< By pool.
};

} // namespace cutlist::simulate
