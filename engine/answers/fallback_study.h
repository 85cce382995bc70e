#pragma once

#include "analysis/fallback/fallback_prices.h"
#include "answers/fallback_edits.h"
#include "answers/snapshot.h"

namespace cutlist {

/// All that there is to say about one workload's chain of GPUs.
struct FallbackStudy {
    std::vector<std::string> workloads; ///< All that have a chain.
    std::string workload;
    std::vector<ChainOutcome> outcomes;  ///< In the order of the strategies; empty when there is no chain.
    std::size_t inUse = 0;               ///< The outcome of the plan itself.
    std::vector<SoldOutSwitch> switches; ///< Empty without the what-ifs.
    Edits offer;                         ///< For a firstAvailable: adds the GPU list of the second outcome.
    std::string problem;                 ///< Why the other strategy is missing.
};

/// The chain as it was planned: that of `workload`, or the first when it has none.
FallbackStudy studyFallback(const Snapshot& snapshot, const std::string& workload);
/// Adds each step sold out, each step reached, and the other strategy. It plans again for every one.
void addWhatIfs(FallbackStudy& study, const Snapshot& snapshot, const Control& control = {});

} // namespace cutlist
