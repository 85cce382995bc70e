#include "model/timetable.h"

#include <algorithm>

namespace cutlist {

double Timetable::hoursPerMonth(std::int64_t lingerSeconds) const {
    std::int64_t seconds = 0;
    for (const auto& [run, count] : runs)
        seconds += count * (run.first + std::min(run.second, lingerSeconds));
    return static_cast<double>(seconds) / 3600 / 12;
}

} // namespace cutlist
