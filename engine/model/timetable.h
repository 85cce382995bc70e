#pragma once

#include <bitset>
#include <cstdint>
#include <map>

namespace cutlist {

/// How long something runs, and rests, over a year.
struct Timetable {
    /// How many runs there are of each length in seconds, and of each pause after it.
    std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> runs;
    /// Each five minutes of the week that any run touches. Timetables that share none never run together.
    std::bitset<std::size_t{7} * 24 * 12> week;

    /// In an average month, for a node that stays `lingerSeconds` after each run.
    double hoursPerMonth(std::int64_t lingerSeconds = 0) const;
};

} // namespace cutlist
