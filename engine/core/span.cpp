#include "core/span.h"

#include "core/text.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cutlist {
namespace {

using SpanUnit = std::pair<std::string_view, std::int64_t>;
constexpr std::array spanUnits{SpanUnit{"d", millisPerDay}, SpanUnit{"h", millisPerHour},
                               SpanUnit{"m", millisPerMinute}, SpanUnit{"s", millisPerSecond}, SpanUnit{"ms", 1}};

} // namespace

std::optional<std::int64_t> parseSpan(std::string_view text) {
    constexpr std::string_view digits = "0123456789.";
    constexpr double longest = 1000.0 * 365 * millisPerDay;
    const auto takeUpTo = [&text](std::size_t end) {
        const std::string_view taken = text.substr(0, end);
        text.remove_prefix(taken.size());
        return trim(taken);
    };
    if (text == "0")
        return 0;
    double total = 0;
    do {
        const auto number = parseNumber(takeUpTo(text.find_first_not_of(digits)));
        const std::string_view name = takeUpTo(text.find_first_of(digits));
        const auto* unit = std::ranges::find(spanUnits, name, &SpanUnit::first);
        if (!number || (unit == spanUnits.end() && name != "w"))
            return std::nullopt;
        total += *number * static_cast<double>(name == "w" ? 7 * millisPerDay : unit->second);
    } while (!text.empty());
    return total > longest ? std::nullopt : std::optional<std::int64_t>(std::llround(total));
}

std::string writeSpan(std::int64_t millis) {
    std::string text;
    for (const auto& [name, size] : spanUnits) {
        if (millis >= size)
            text += fmt::format("{}{}", millis / size, name);
        millis %= size;
    }
    return text.empty() ? "0s" : text;
}

std::string saySpan(std::int64_t millis) {
    for (std::size_t at = 0; at + 2 < spanUnits.size(); ++at) {
        const auto& [name, size] = spanUnits[at];
        const auto& [partName, partSize] = spanUnits[at + 1];
        if (millis + millisPerSecond / 2 < size)
            continue;
        const std::int64_t rounded = (millis + partSize / 2) / partSize * partSize;
        const std::string whole = fmt::format("{}{}", rounded / size, name);
        return rounded % size == 0 ? whole : fmt::format("{} {}{}", whole, rounded % size / partSize, partName);
    }
    return fmt::format("{}s", (millis + millisPerSecond / 2) / millisPerSecond);
}

std::string sayMoment(std::chrono::sys_seconds start, std::int64_t millis) {
    const std::tm time =
        fmt::gmtime(static_cast<std::time_t>(start.time_since_epoch().count() + millis / millisPerSecond));
    return fmt::format("{0:%a} {1} {0:%b %H:%M:%S}", time, time.tm_mday);
}

} // namespace cutlist
