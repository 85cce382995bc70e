#pragma once

#include "model/taint.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <variant>

namespace cutlist {

/// A semantic version's three numbers.
using DeviceVersion = std::array<std::int64_t, 3>;
/// "9.0.0". What follows a `-` or `+` is dropped.
std::optional<DeviceVersion> parseDeviceVersion(std::string_view text);

using DeviceAttribute = std::variant<bool, std::int64_t, std::string, DeviceVersion>;
using DeviceAmounts = std::map<std::string, std::int64_t, std::less<>>;

struct DeviceCapacity {
    std::int64_t amount = 0;
    // How a request takes part of a shareable device.
    std::optional<std::int64_t> byDefault; ///< Empty for all of it.
    std::int64_t least = 0;
    std::int64_t step = 0;
    std::optional<std::int64_t> most;
    std::vector<std::int64_t> allowed; ///< Ascending; empty for any amount.

    auto operator<=>(const DeviceCapacity&) const = default;
};

/// What a driver publishes in a ResourceSlice, or would on a node that is not yet launched.
/// The names of attributes and capacities have their domain: "gpu.nvidia.com/memory".
struct Device {
    std::string driver;
    std::map<std::string, DeviceAttribute, std::less<>> attributes;
    /// Attributes of which only this is known before a launch: devices with the same number will agree on them.
    DeviceAmounts groups;
    std::map<std::string, DeviceCapacity, std::less<>> capacity;
    /// What it takes of its node's counters, as the partitions of one GPU do.
    DeviceAmounts counters;
    std::vector<Taint> taints;
    bool shareable = false; ///< Several requests may each have part of its capacity.
    std::string resource;   ///< The extended resource under which a device plugin would offer it; may be empty.

    // Of an instance type's devices only.
    bool foreseen = false;  ///< Karpenter's provider describes it, so that a node can be launched for it.
    bool onRequest = false; ///< It is attached only to a node that was launched for it.

    /// "NVIDIA L4", or else its driver.
    std::string title() const;
    bool operator==(const Device&) const = default;
};

/// All the devices of one node.
struct DeviceSet {
    std::vector<Device> devices;
    DeviceAmounts counters;

    bool operator==(const DeviceSet&) const = default;
};

/// "gpu.nvidia.com/memory" for "memory". A name that has its domain stays as it is.
std::string qualifiedName(std::string_view driver, std::string_view name);

} // namespace cutlist
