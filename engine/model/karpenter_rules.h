#pragma once

#include <cstddef>
#include <cstdint>

namespace cutlist {

/// Numbers that are fixed in Karpenter's code. Those that a user can set are in KarpenterSettings.
struct KarpenterRules {
    /// MaxInstanceTypes: a NodeClaim lists only this many of the cheapest types.
    std::size_t typesPerClaim = 600;
    /// MinInstanceTypesForSpotToSpotConsolidation: with fewer cheaper types, a spot node is not replaced by another.
    int spotToSpotTypes = 15;
    /// firstNConsolidationOption takes 100 as the last index, so it tries one node more than that.
    std::size_t mostNodesAtOnce = 101;
    /// A node's pods, where neither its node class nor its network interfaces limit them.
    std::int64_t defaultMaxPods = 110;
};

inline constexpr KarpenterRules karpenterRules;

} // namespace cutlist
