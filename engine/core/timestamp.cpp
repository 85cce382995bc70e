#include "core/timestamp.h"

#include "core/text.h"

#include <fmt/core.h>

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
    const year_month_day date(floor<days>(time));
    const hh_mm_ss clock(time - floor<days>(time));
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count());
}

} // namespace cutlist
