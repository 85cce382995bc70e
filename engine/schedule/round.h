#pragma once

#include "core/control.h"
#include "schedule/claim.h"

namespace cutlist::schedule {

struct Queued {
    Id pod = 0; ///< Any number; it comes back in the result.
    const Shape* shape = nullptr;
    Id rank = 0; ///< Its place in the queue.
    bool heedsShields = false;
};

inline constexpr std::size_t anyNumberOfClaims = std::numeric_limits<std::size_t>::max();

/// A CapacityBuffer's pod after a round. With neither a node nor a claim, it found no place.
struct SparePod {
    Id buffer = 0; ///< Into Project::buffers.
    Id node = noId;
    Id claim = noId;
    std::shared_ptr<const Refusals> refusals = {};
};

struct RoundResult {
    std::vector<std::pair<Id, Assigned>> onNodes;
    std::vector<Claim> claims; ///< In the order opened.
    std::vector<std::pair<Id, std::shared_ptr<const Refusals>>> unplaced;
    std::vector<SparePod> spare = {}; ///< A Fleet moves these out of the lists above, so a claim may have no pods.
};

/// One round of Karpenter's scheduler. `pods` are in the order that it lists them, which settles whose spread groups
/// stand. It leaves the cluster as it found it, unless it throws Cancelled. It gives up as soon as it has opened more
/// than `mostClaims`.
RoundResult runRound(Cluster& cluster, std::vector<Queued> pods, std::size_t mostClaims, Reservations mode,
                     const Control& control);

} // namespace cutlist::schedule
