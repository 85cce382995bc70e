#pragma once

#include <cstddef>
#include <cstdint>

namespace cutlist {

/// What a release of Karpenter does, as named rules. Code tests a rule, never a version: karpenter_version.cpp says
/// with which release each began. The defaults are those of 1.13. What a user can set is in KarpenterSettings.
struct KarpenterRules {
    /// MaxInstanceTypes: a NodeClaim lists only this many of the cheapest types.
    static constexpr std::size_t typesPerClaim = 600;
    /// MinInstanceTypesForSpotToSpotConsolidation: with fewer cheaper types, a spot node is not replaced by another.
    static constexpr int spotToSpotTypes = 15;
    /// firstNConsolidationOption takes 100 as the last index, so it tries one node more than that.
    static constexpr std::size_t mostNodesAtOnce = 101;
    /// A node's pods, where neither its node class nor its network interfaces limit them.
    static constexpr std::int64_t defaultMaxPods = 110;
    /// 1 / BalancedK: the share of its pool's price that an action must save, for each share of disruption.
    static constexpr double leastBalancedScore = 0.5;

    bool emptyBeforeDrift = true;
    bool reservesByDefault = true;   ///< The gate ReservedCapacity is on unless stated.
    bool knowsDeviceClaims = true;   ///< IGNORE_DRA_REQUESTS exists.
    bool ignoresSoftEviction = true; ///< `evictionSoft` does not lower allocatable.
    bool hashesCaBundle = true;      ///< Gaining this rule drifts every node.

    bool daemonOverheadPerType = false;
    bool claimsAreInitialized = false;    ///< A claim has the labels karpenter.sh/registered and initialized.
    bool ordersBySavings = false;         ///< Candidates go by price over weight, not by disruption cost.
    bool costlessPodsAreEmpty = false;    ///< A node is Empty when no pod that would move costs more than 0.
    bool consolidateAfterShields = false; ///< A node within its consolidateAfter takes no pod in a trial.
    bool balancedPolicy = false;
    bool capacityBuffers = false;
    bool countsResizedPods = false; ///< A pod counts with the larger of its spec and its status.
    bool podClaimsCount = false;    ///< Any `spec.resourceClaims` makes a pod one that claims devices.
    bool allocatesDevices = false;  ///< It can give a device claim the devices of a running node.
    bool bufferPodsHaveLabels = false;
    bool balancedPricesAllowedOfferings = false; ///< The replacement is priced only by offerings that it may use.

    bool launchesForDevices = false; ///< The provider can describe a type's devices, behind its gates.
    bool firstAvailable = false;
    bool defaultSpread = false;            ///< SCHEDULER_CONFIG is read.
    bool disruptionCostAnnotation = false; ///< karpenter.sh/disruption-cost takes the place of the deletion cost.
    bool terminatesFirst = false;          ///< The gates TerminateFirstDrift and TerminateFirstRepair exist.
    bool knowsGpuPresent = false;          ///< nvidia.com/gpu.present is a label of instance types.

    bool operator==(const KarpenterRules&) const = default;
};

} // namespace cutlist
