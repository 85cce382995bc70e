#pragma once

#include "core/resources.h"
#include "model/labels.h"
#include "model/origin.h"

#include <optional>

namespace cutlist {

enum class AmiFamily : std::uint8_t {
    AL2023,
    AL2,
    Bottlerocket,
    Ubuntu,
    Windows2019,
    Windows2022,
    Windows2025,
    Custom
};

struct BlockDevice {
    std::string deviceName;
    std::optional<std::int64_t> bytes;
    std::string volumeType; ///< Empty when unstated.
    bool rootVolume = false;

    bool operator==(const BlockDevice&) const = default;
};

struct KubeletSettings {
    std::optional<std::int64_t> maxPods;
    std::optional<std::int64_t> podsPerCore;
    Resources kubeReserved;
    Resources systemReserved;
    Labels evictionHard; ///< Signal to a valid quantity or percentage.

    bool operator==(const KubeletSettings&) const = default;
};

/// One of `capacityReservationSelectorTerms`: by id, or by tags, where "*" matches any value.
struct ReservationSelector {
    std::string id;
    Labels tags;

    bool operator==(const ReservationSelector&) const = default;
};

/// An EC2NodeClass, or EKS Auto Mode's NodeClass. The defaults are those assumed for a missing one.
struct NodeClass {
    std::string name;
    Origin origin;
    bool autoMode = false;
    AmiFamily amiFamily = AmiFamily::AL2023;
    std::vector<BlockDevice> blockDevices;
    bool raid0 = false;
    KubeletSettings kubelet;
    std::optional<std::int64_t> efaInterfaces; ///< The EFA-only ones among `networkInterfaces`, when that is stated.
    std::vector<ReservationSelector> reservations;
    /// Each other field of `spec` that drifts nodes (all but selector terms), with a digest of its content.
    Labels driftDigests;

    bool operator==(const NodeClass&) const = default;
};

} // namespace cutlist
