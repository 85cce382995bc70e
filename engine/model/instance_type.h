#pragma once

#include "core/resources.h"
#include "model/labels.h"

#include <memory>
#include <optional>

namespace cutlist {

/// In the order that a launch prefers them.
enum class CapacityType : std::uint8_t { Reserved, Spot, OnDemand };

std::string_view toString(CapacityType type);
std::optional<CapacityType> parseCapacityType(std::string_view text);

/// A machine as one node class sees it, or as a running node reports itself.
struct InstanceType {
    std::string name;
    Labels labels; ///< Those with one value.
    Resources capacity;
    Resources allocatable;
    bool exotic = false;    ///< Metal or accelerated: launched only when no ordinary type will do.
    std::string quotaClass; ///< The vCPU quota that it draws on, such as "standard"; empty for none.
    /// How many volumes each CSI driver can attach. One that is not named has no limit.
    std::map<std::string, std::int64_t> attachLimits;
};

using InstanceTypePtr = std::shared_ptr<const InstanceType>;

} // namespace cutlist
