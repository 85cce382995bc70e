#include "core/timestamp.h"

#include <date/date.h>
#include <fmt/chrono.h>

#include <sstream>

namespace cutlist {

using namespace std::chrono;

sys_seconds secondsNow() {
    return floor<seconds>(system_clock::now());
}

std::optional<sys_seconds> parseTimestamp(std::string_view text) {
    std::istringstream stream(text.ends_with('Z') ? fmt::format("{}+00:00", text.substr(0, text.size() - 1))
                                                  : std::string(text));
    // Finer than a nanosecond, as a format with a fixed precision would stop in the middle of the digits.
    date::sys_time<duration<long double>> time;
    stream >> date::parse("%FT%H:%M:%20S%Ez", time);
    return stream && stream.peek() == EOF ? std::optional(floor<seconds>(time)) : std::nullopt;
}

std::string writeTimestamp(sys_seconds time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(static_cast<std::time_t>(time.time_since_epoch().count())));
}

} // namespace cutlist
