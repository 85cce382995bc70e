#pragma once

#include "model/replay_log.h"

namespace cutlist {

/// One thing that happened in a replay, and its cause. Both are lower-case clauses.
struct Happening {
    enum class Kind : std::uint8_t {
        Event,
        Scaling,
        FailedLaunch,
        Launch,
        Holdup,
        Drain,
        Eviction,
        Preemption,
        Ending
    };

    Millis at = 0;
    Kind kind = Kind::Event;
    int node = noRow;
    int workload = noRow;
    std::string what;
    std::string why;
};

/// Stable and kebab-case, such as "failed-launch".
std::string_view codeOf(Happening::Kind kind);

struct HappeningFilter {
    Millis until = never; ///< Included.
    Millis allFrom = never;
    std::size_t most = 30; ///< Of those before that. Scalings are many, so they get a third as many of their own.
    int node = noRow;
    std::vector<int> workloads; ///< Empty for all.
};

/// The last that the filter lets through, in order of time.
std::vector<Happening> happeningsOf(const Timeline& timeline, const ReplayLog& log, const HappeningFilter& filter);

/// That of the stage in force.
const Project& projectAt(const Timeline& timeline, const ReplayLog& log, Millis at);

std::string sayWhyLaunched(const Timeline& timeline, const ReplayLog& log, const LaunchCause& cause, Millis claimedAt);
/// "the PodDisruptionBudget shop/db allows no eviction"
std::string sayHoldup(const Timeline& timeline, const ReplayLog& log, const Holdup& holdup);
/// Empty for a node that nothing has begun to end.
std::string sayWhyEnded(const Timeline& timeline, const ReplayLog& log, const NodeLife& life);

} // namespace cutlist
