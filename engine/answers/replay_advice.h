#pragma once

#include "analysis/advice/advice.h"
#include "answers/replay_study.h"

namespace cutlist {

/// Edits to the project as it stands, and how it then replays. Its figures are the medians of the runs.
struct ReplayedSetting {
    std::string title;
    Edits edits;
    double perMonth = 0;
    double evictionsPerDay = 0;
    double launchesPerDay = 0;
    double longestWaitSeconds = 0;
    double unscheduledPods = 0;
};

struct ReplayAdviceOptions {
    AdviceOptions planned; ///< For the search of a plan, whose suggestions are replayed too.
    TimelineOverrides timeline;
    std::int64_t runs = 1;
    std::optional<double> mostEvictionsPerDay; ///< Empty for as many as now.
};

struct ReplayAdvice {
    ReplayStudy study; ///< Of the project as it stands.
    ReplayedSetting now;
    /// The cheapest first. Each has fewer evictions than all that cost less, and leaves no more pods pending than now.
    std::vector<ReplayedSetting> settings;
    std::int64_t tried = 0;
    double mostEvictionsPerDay = 0;
    std::optional<std::size_t> best; ///< The cheapest within that; empty when none is, or it is no better than now.
};

/// Replays the project under other disruption settings of its pools. Throws InputError and Cancelled.
ReplayAdvice adviseByReplay(const Snapshot& snapshot, const ReplayAdviceOptions& options, const Control& control = {});

} // namespace cutlist
