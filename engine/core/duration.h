#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace cutlist {

/// A duration as Go reads it: "4h", "1h30m", "1.5h", "-30s" or "0". Rounded away from zero to whole seconds.
std::optional<std::chrono::seconds> parseDuration(std::string_view text);

} // namespace cutlist
