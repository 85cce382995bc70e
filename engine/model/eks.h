#pragma once

#include "core/finding.h"

#include <map>
#include <optional>

namespace cutlist {

/// The Scenario's `spec.eks`: what a plan assumes of the platform. Reading turns all of it off for a bare plan.
struct EksSettings {
    enum class NodeGroups : std::uint8_t {
        AsInput, ///< Ranged when the input runs Cluster Autoscaler, and else fixed.
        Fixed,
        Ranged,
        Ignore,
    };

    bool deviceTolerations = true; ///< A pod tolerates the taint named for an extended resource that it requests.
    bool windowsAddresses = true;
    bool podSecurityGroups = true;
    bool sidecars = true;
    bool defaultZones = true;    ///< Off, a plan uses all of the region's zones unless the Scenario lists some.
    bool nodeClassStatus = true; ///< A node class's `status` limits its zones and images.
    bool addOns = true;
    NodeGroups nodeGroups = NodeGroups::AsInput;
    std::optional<bool> autoModePools; ///< Empty to go by the input.
    bool autoModeLabels = true;        ///< Auto Mode's nodes lack the karpenter.k8s.aws labels.
    bool autoModeFamilies = true;
    bool attachLimits = true;
    bool addressLimits = true; ///< Warn of more pods than a node has addresses.

    bool rootVolumes = true;
    bool windowsLicences = true;
    bool autoModeFee = true;
    bool publicAddresses = true;
    bool expectedSpotPrice = true;
    std::optional<bool> clusterFee; ///< Empty to charge it when the input is a whole cluster.

    /// Nothing assumed.
    static EksSettings none();
    bool operator==(const EksSettings&) const = default;
};

/// What the input says of the cluster's zones, for a Scenario that lists none. Cloud::usedZones() chooses from it.
struct ZoneClues {
    enum class Source : std::uint8_t {
        None,          ///< All of the region's are used.
        ClusterConfig, ///< `names` are the cluster's.
        Nodes,         ///< Likewise.
        Default,       ///< `names` and `ids` are only some of them.
    };

    Source source = Source::None;
    std::vector<std::string> names;
    std::vector<std::string> ids;
    std::map<std::string, std::string> idsByName; ///< As running nodes have them; accounts name zones differently.

    bool operator==(const ZoneClues&) const = default;
};

/// What the input shows of the cluster as a whole.
struct ClusterFacts {
    bool whole = false;  ///< The input is a dump with Nodes, or has a ClusterConfig.
    std::string version; ///< Of Kubernetes, as "1.33"; empty when unknown.
    bool prefixDelegation = false;
    bool ipv6 = false;
    bool otherNetworkPlugin = false; ///< Pods do not take their addresses from the VPC CNI.
    ZoneClues zones;

    bool operator==(const ClusterFacts&) const = default;
};

} // namespace cutlist
