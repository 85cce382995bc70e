#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace cutlist {

std::chrono::sys_seconds secondsNow();
/// RFC 3339, with any offset; fractions of a second are dropped.
std::optional<std::chrono::sys_seconds> parseTimestamp(std::string_view text);
/// "2026-08-09T14:03:00Z"
std::string writeTimestamp(std::chrono::sys_seconds time);

} // namespace cutlist
