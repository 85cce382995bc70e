#include "formats/timeline/calendar.h"

#include "core/span.h"
#include "core/wording.h"

#include <date/tz.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace cutlist {
namespace {

constexpr int minutesInDay = 24 * 60;
constexpr int minutesInWeek = 7 * minutesInDay;

/// A stretch of time in which a zone's clocks keep one distance from UTC. In seconds since 1970.
struct ZoneStretch {
    std::int64_t begin = 0;
    std::int64_t end = 0;
    std::int64_t offset = 0;
};

std::vector<ZoneStretch> zoneStretches(const std::string& name, std::int64_t begin, std::int64_t end,
                                       const Location& location) {
    // Loading the zones takes longer than a small replay.
    if (name.empty() || name == "UTC" || name == "Etc/UTC")
        return {{begin, end, 0}};
    const date::time_zone* zone = nullptr;
    try {
        zone = date::locate_zone(name);
    } catch (const std::runtime_error&) {
        throw InputError(location, fmt::format("the time zone \"{}\" is not known", name),
                         "give a name such as Europe/Paris");
    }
    std::vector<ZoneStretch> stretches;
    while (begin < end) {
        const date::sys_info info = zone->get_info(date::sys_seconds(std::chrono::seconds(begin)));
        stretches.push_back({begin, std::min(end, info.end.time_since_epoch().count()), info.offset.count()});
        begin = stretches.back().end;
    }
    return stretches;
}

/// `minute` counts from Monday's midnight.
double levelOfShape(const ShapeSpec& shape, int minute) {
    constexpr double weekendShare = 0.4;
    constexpr int opens = 9 * 60;
    constexpr int closes = 17 * 60;
    constexpr double rampMinutes = 60;
    const int sincePeak = (minute - shape.peakMinute + minutesInWeek) % minutesInWeek;
    const double wave = (1 + std::cos(2 * std::numbers::pi * sincePeak / minutesInDay)) / 2;
    switch (shape.kind) {
    case ShapeSpec::Kind::Daily:
        return wave;
    case ShapeSpec::Kind::Weekly:
        // Each day runs from one trough to the next, so that the curve has no jump.
        return (sincePeak + minutesInDay / 2) % minutesInWeek / minutesInDay < 5 ? wave : wave * weekendShare;
    case ShapeSpec::Kind::Spike:
        return sincePeak % minutesInDay * millisPerMinute < shape.spikeLength ? 1 : 0;
    case ShapeSpec::Kind::OfficeHours:
        break;
    }
    const int outside = std::max(opens - minute % minutesInDay, minute % minutesInDay - closes);
    return minute / minutesInDay < 5 ? std::clamp(1 - outside / rampMinutes, 0.0, 1.0) : 0;
}

} // namespace

void appendStep(Steps& steps, Millis at, double value) {
    if (!steps.empty() && steps.back().at == at)
        steps.pop_back();
    if (steps.empty() || steps.back().value != value)
        steps.push_back({at, value});
}

std::vector<Millis> Calendar::hitsAndNext(const Cron& cron, const std::string& zone, const Location& location) const {
    using namespace std::chrono;
    const std::int64_t start = m_start.time_since_epoch().count();
    const auto stretches = zoneStretches(zone, start, start + (m_span + limit::replaySpan) / millisPerSecond, location);
    std::vector<Millis> found;
    const year first = year_month_day(floor<days>(m_start) - days(1)).year();
    for (year each = first; each < first + years(4) && (found.empty() || found.back() < m_span); ++each) {
        const std::vector<local_seconds> local = cron.hitsIn(each);
        for (const ZoneStretch& stretch : stretches) {
            auto hit = std::ranges::lower_bound(local, local_seconds(seconds(stretch.begin + stretch.offset)));
            for (; hit != local.end() && (found.empty() || found.back() < m_span); ++hit) {
                const std::int64_t at = hit->time_since_epoch().count() - stretch.offset;
                if (at >= stretch.end)
                    break;
                found.push_back((at - start) * millisPerSecond);
            }
        }
    }
    return found;
}

std::vector<Millis> Calendar::hits(const Cron& cron, const std::string& zone, const Location& location) {
    std::vector<Millis> found = hitsAndNext(cron, zone, location);
    std::erase_if(found, [&](Millis at) { return at >= m_span; });
    count(found.size(), location);
    return found;
}

Steps Calendar::windows(const Cron& start, const Cron& end, const std::string& zone, const Location& location) {
    const std::vector<Millis> starts = hitsAndNext(start, zone, location);
    const std::vector<Millis> ends = hitsAndNext(end, zone, location);
    const auto next = [](const std::vector<Millis>& all, Millis after) {
        const auto found = std::ranges::upper_bound(all, after);
        return found == all.end() ? std::numeric_limits<Millis>::max() : *found;
    };
    Steps open;
    for (Millis at = 0; at < m_span; at = std::min(next(starts, at), next(ends, at)))
        appendStep(open, at, next(ends, at) <= next(starts, at) ? 1 : 0);
    count(open.size(), location);
    return open;
}

std::vector<float> Calendar::curve(const ShapeSpec& shape, const Location& location) const {
    std::vector<float> week(minutesInWeek);
    for (std::size_t minute = 0; minute < week.size(); ++minute)
        week[minute] = static_cast<float>(levelOfShape(shape, static_cast<int>(minute)));
    // 1970 began on a Thursday.
    constexpr std::int64_t firstMinute = std::int64_t{3} * minutesInDay;
    const std::int64_t start = m_start.time_since_epoch().count();
    std::vector<float> levels;
    std::int64_t at = start;
    for (const ZoneStretch& stretch : zoneStretches(shape.timeZone, start, start + (m_span + 999) / 1000, location))
        for (; at < stretch.end; at += 60) {
            const std::int64_t minute = ((at + stretch.offset) / 60 + firstMinute) % minutesInWeek;
            levels.push_back(week[static_cast<std::size_t>((minute + minutesInWeek) % minutesInWeek)]);
        }
    return levels;
}

Steps Calendar::repeated(const Steps& steps, Millis period, const Location& location) {
    const Millis rounds = period > 0 && steps.size() > 1 ? (m_span + period - 1) / period : 1;
    if (rounds > 1)
        count(steps.size() * static_cast<std::size_t>(std::min<Millis>(rounds, limit::demandChanges + 1)), location);
    Steps all;
    for (Millis round = 0; round < rounds; ++round)
        for (const SeriesStep& step : steps)
            if (round * period + step.at < m_span)
                appendStep(all, round * period + step.at, step.value);
    if (rounds == 1)
        count(all.size(), location);
    return all;
}

void Calendar::count(std::size_t changes, const Location& location) {
    if ((m_changes += changes) > limit::demandChanges)
        throw InputError(location,
                         fmt::format("demand changes more than {} times in the replay", sayCount(limit::demandChanges)),
                         "replay a shorter span, or give series with a longer step");
}

} // namespace cutlist
