#include "core/timestamp.h"

#include "core/text.h"

#include <fmt/chrono.h>

namespace cutlist {

using namespace std::chrono;

sys_seconds secondsNow() {
    return floor<seconds>(system_clock::now());
}

std::optional<sys_seconds> parseTimestamp(std::string_view text) {
    bool valid = text.size() >= 20;
    const auto number = [&](std::size_t at, std::size_t digits) {
        const auto value = valid ? parseInteger(text.substr(at, digits)) : std::nullopt;
        valid = value && *value >= 0;
        return static_cast<unsigned>(value.value_or(0));
    };
    const year_month_day date{year(static_cast<int>(number(0, 4))), month(number(5, 2)), day(number(8, 2))};
    seconds time = hours(number(11, 2)) + minutes(number(14, 2)) + seconds(number(17, 2));
    if (valid && !text.ends_with('Z')) {
        const minutes offset = hours(number(text.size() - 5, 2)) + minutes(number(text.size() - 2, 2));
        time += text[text.size() - 6] == '-' ? offset : -offset;
    }
    return valid && date.ok() ? std::optional(sys_days(date) + time) : std::nullopt;
}

std::string writeTimestamp(sys_seconds time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(static_cast<std::time_t>(time.time_since_epoch().count())));
}

} // namespace cutlist
