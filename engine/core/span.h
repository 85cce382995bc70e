#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Lengths of time in milliseconds, as a replay reads and words them.
namespace cutlist {

inline constexpr std::int64_t millisPerSecond = 1000;
inline constexpr std::int64_t millisPerMinute = 60 * millisPerSecond;
inline constexpr std::int64_t millisPerHour = 60 * millisPerMinute;
inline constexpr std::int64_t millisPerDay = 24 * millisPerHour;

/// "500ms", "1h30m", "1.5d", "2w" or "0". Empty for any other text, and past a thousand years.
std::optional<std::int64_t> parseSpan(std::string_view text);
/// Exactly, as parseSpan() reads it: "1d9h30s".
std::string writeSpan(std::int64_t millis);
/// In its two largest units: "1d 9h", "44s".
std::string saySpan(std::int64_t millis);
/// "Tue 6 Jan 09:00:04", in UTC.
std::string sayMoment(std::chrono::sys_seconds start, std::int64_t millis);

inline double inSeconds(std::int64_t millis) {
    return static_cast<double>(millis) / millisPerSecond;
}

inline double inHours(std::int64_t millis) {
    return static_cast<double>(millis) / millisPerHour;
}

} // namespace cutlist
