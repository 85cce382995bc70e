#pragma once

#include "model/replay_log.h"

namespace cutlist {

/// A replayed cluster once all that happens at one time has happened.
struct Moment {
    std::shared_ptr<const Project> project; ///< Of the stage in force. The plan's indexes point into it.
    /// The nodes that are launched and not terminated, and the pods that are not ending. Pending pods have no refusals
    /// while they wait for a round, or for a node that is starting.
    Plan plan;
    std::vector<int> nodes; ///< For each of the plan's, its row in the log.
};

Moment momentOf(const Timeline& timeline, const ReplayLog& log, Millis at);

} // namespace cutlist
