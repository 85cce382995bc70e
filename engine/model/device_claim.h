#pragma once

#include "model/device_handling.h"
#include "model/device_selector.h"
#include "model/origin.h"

namespace cutlist {

struct Workload;

/// A request's `exactly`, or one entry of its `firstAvailable`.
struct DeviceChoice {
    std::string name; ///< Empty for `exactly`.
    std::string deviceClass;
    std::vector<DeviceSelector> selectors; ///< Its own, and then its class's.
    std::size_t ownSelectors = 0;
    std::int64_t count = 1;
    bool all = false;         ///< It takes every device that matches.
    bool adminAccess = false; ///< It only watches devices, which stay free for others.
    DeviceAmounts capacity;   ///< By the names as written, with or without a domain.
    std::vector<Toleration> tolerations;
    Location location;

    /// Whether the device would do, were it free.
    bool matches(const Device& device) const;
    /// What it takes of one capacity of a shareable device. Empty when the device's policy does not allow that much.
    std::optional<std::int64_t> shareOf(const Device& device, const std::string& capacityName) const;
};

struct DeviceRequest {
    std::string name;
    std::vector<DeviceChoice> choices; ///< Most wanted first; never empty.
    bool firstAvailable = false;
};

struct DeviceConstraint {
    std::vector<std::string> requests; ///< "request" or "request/entry"; empty for all.
    std::string attribute;
    bool distinct = false; ///< The devices must differ in it, or else agree.

    bool binds(const DeviceRequest& request, const DeviceChoice& choice) const;
    bool operator==(const DeviceConstraint&) const = default;
};

/// The most devices that Kubernetes gives to one claim.
inline constexpr std::int64_t mostDevicesInClaim = 32;
inline constexpr std::size_t longestFirstAvailable = 8;

/// A ResourceClaim, or the ResourceClaimTemplate from which each pod gets its own.
struct DeviceClaim {
    Origin origin;
    bool shared = false; ///< It is met once, for all the pods that name it.
    std::vector<DeviceRequest> requests;
    std::vector<DeviceConstraint> constraints;

    /// Whether both ask for the same, as a template and a claim made from it do.
    bool asksAs(const DeviceClaim& other) const;
};

using DeviceClaimPtr = std::shared_ptr<const DeviceClaim>;

/// A pod's `resourceClaims`. Pods that name the same share one.
struct PodDevices {
    std::vector<DeviceClaimPtr> claims;
    std::string missing; ///< When not empty, an object that they need and the input lacks: "DeviceClass a".

    /// Its first request that has a choice to make; null when none has.
    const DeviceRequest* firstList() const;
};

/// A workload's first PodDevices::firstList(), and where it stands. All are null when it has none.
struct DeviceList {
    std::shared_ptr<const PodSpec> pod;
    const DeviceClaim* claim = nullptr;
    const DeviceRequest* request = nullptr;
};

DeviceList deviceListOf(const Workload& workload);

/// A ResourceClaim that a cluster has met.
struct DeviceAllocation {
    struct Result {
        std::size_t request = 0;
        std::size_t choice = 0;
        std::size_t device = 0; ///< Into its node's set.
    };

    DeviceClaimPtr claim;
    std::vector<Result> results;
};

/// What a dump says of the devices of its nodes.
struct PublishedDevices {
    struct OfNode {
        DeviceSet set;
        std::vector<DeviceAllocation> allocations;
    };

    std::map<std::string, OfNode, std::less<>> nodes;
};

/// The devices of one model on a planned node, and how many of them pods hold.
struct DevicesInUse {
    std::string title;
    std::int64_t held = 0;
    std::int64_t total = 0;
};

struct PlannedDevices {
    /// The pods of one workload that have the same claims, and got the same entry of PodDevices::firstList().
    struct Use {
        int workload = 0;
        const PodDevices* claims = nullptr;
        std::size_t entry = 0;
        std::int64_t pods = 0;
        /// What they add to PlannedNode::podRequests. A device that several pods share is divided among them.
        std::map<std::string, double> resources;
        double share = 0;  ///< Their part of all the devices that the node's pods hold, 0 to 1.
        bool full = false; ///< One more such pod could not have its devices here.
    };

    std::vector<DevicesInUse> models;
    std::vector<Use> uses;

    /// Whether the node holds pods with these claims, and has no devices for another.
    bool isFullFor(const PodDevices* claims) const;
};

} // namespace cutlist
