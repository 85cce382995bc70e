#pragma once

#include <cstdint>
#include <string_view>

namespace cutlist {

enum class DeviceKind : std::uint8_t {
    None,
    Whole,
    Share,   ///< Such as a MIG slice.
    Foreign, ///< A whole device that no GPU list can stand in for, such as a TPU.
};

DeviceKind deviceKindOf(std::string_view resource);
/// Whether the resource counts whole devices, which are drawn as slots.
bool isAccelerator(std::string_view resource);

} // namespace cutlist
