#include "core/duration.h"

#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cutlist {

std::optional<std::chrono::seconds> parseDuration(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    constexpr std::array units{Unit{"h", 3600},  Unit{"m", 60},    Unit{"s", 1},    Unit{"ms", 1e-3},
                               Unit{"us", 1e-6}, Unit{"µs", 1e-6}, Unit{"ns", 1e-9}};
    constexpr std::string_view digits = "0123456789.";
    // Go counts nanoseconds in 63 bits.
    constexpr double longest = 9'223'372'036;
    const auto takeUpTo = [&text](std::size_t end) {
        const std::string_view taken = text.substr(0, end);
        text.remove_prefix(taken.size());
        return taken;
    };

    const bool negative = text.starts_with('-');
    takeUpTo(negative || text.starts_with('+') ? 1 : 0);
    if (text == "0")
        return std::chrono::seconds(0);
    double total = 0;
    do {
        const auto number = parseNumber(takeUpTo(text.find_first_not_of(digits)));
        const auto* unit = std::ranges::find(units, takeUpTo(text.find_first_of(digits)), &Unit::first);
        if (!number || unit == units.end())
            return std::nullopt;
        total += *number * unit->second;
    } while (!text.empty());
    if (total > longest)
        return std::nullopt;
    return std::chrono::seconds(std::llround(std::ceil(total)) * (negative ? -1 : 1));
}

} // namespace cutlist
