#include "core/cron.h"

#include "core/duration.h"
#include "core/text.h"

#include <algorithm>
#include <map>
#include <string>

namespace cutlist {
namespace {

/// `names` has three letters and a space for each value from `least` up.
std::optional<std::int64_t> cronValue(const std::string& text, int least, std::string_view names) {
    const std::size_t at = text.size() == 3 ? names.find(text + ' ') : std::string_view::npos;
    return at == std::string_view::npos ? parseInteger(text) : least + static_cast<std::int64_t>(at / 4);
}

} // namespace

std::optional<Cron::Values> Cron::parseField(std::string_view text, int least, int most, std::string_view names) {
    Values values;
    for (const std::string& item : split(text, ',')) {
        const std::vector<std::string> stepped = split(item, '/');
        const std::vector<std::string> ends = split(stepped.front(), '-');
        const bool all = stepped.front() == "*" || stepped.front() == "?";
        const auto step = stepped.size() == 2 ? parseInteger(stepped.back()) : 1;
        const auto first = all ? least : cronValue(ends.front(), least, names);
        // "5/15" runs from 5 to the end.
        const auto last = all || stepped.size() > ends.size() ? most : cronValue(ends.back(), least, names);
        if (stepped.size() > 2 || ends.size() > 2 || step.value_or(0) < 1 || !first || !last || *first < least ||
            *last > most || *first > *last)
            return std::nullopt;
        for (std::int64_t value = *first; value <= *last; value += std::min<std::int64_t>(*step, most + 1))
            values.has.set(static_cast<std::size_t>(value));
        values.any = values.any || (all && *step == 1);
    }
    return values;
}

std::optional<Cron> Cron::parse(std::string_view text) {
    static const std::map<std::string, std::string> named{
        {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}, {"@monthly", "0 0 1 * *"}, {"@weekly", "0 0 * * 0"},
        {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@hourly", "0 * * * *"}};
    std::string plain = lowerCase(text);
    std::ranges::replace(plain, '\t', ' ');
    std::vector<std::string> words = split(plain, ' ');
    std::erase_if(words, [](const std::string& word) {
        return word.empty() || word.starts_with("tz=") || word.starts_with("cron_tz=");
    });
    Cron cron;
    if (words.size() == 1 && named.contains(words[0]))
        return parse(named.at(words[0]));
    if (words.size() == 2 && words[0] == "@every") {
        const auto every = parseDuration(words[1]);
        if (!every || every->count() <= 0)
            return std::nullopt;
        cron.m_every = std::max<std::chrono::seconds>(*every, std::chrono::minutes(1));
        return cron;
    }
    if (words.size() != 5)
        return std::nullopt;
    const auto minutes = parseField(words[0], 0, 59, {});
    const auto hours = parseField(words[1], 0, 23, {});
    const auto days = parseField(words[2], 1, 31, {});
    const auto months = parseField(words[3], 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec ");
    const auto weekdays = parseField(words[4], 0, 6, "sun mon tue wed thu fri sat ");
    if (!minutes || !hours || !days || !months || !weekdays)
        return std::nullopt;
    cron.m_minutes = *minutes;
    cron.m_hours = *hours;
    cron.m_days = *days;
    cron.m_months = *months;
    cron.m_weekdays = *weekdays;
    return cron;
}

bool Cron::hitsOn(std::chrono::local_days day) const {
    const std::chrono::year_month_day date(day);
    const bool byDate = m_days.has[static_cast<unsigned>(date.day())];
    const bool byWeekday = m_weekdays.has[std::chrono::weekday(day).c_encoding()];
    // When both day fields are restricted, either will do.
    return m_months.has[static_cast<unsigned>(date.month())] &&
           (m_days.any || m_weekdays.any ? byDate && byWeekday : byDate || byWeekday);
}

std::vector<std::chrono::local_seconds> Cron::hitsIn(std::chrono::year year) const {
    using namespace std::chrono;
    const local_days first(year / 1 / 1);
    const local_days end((year + years(1)) / 1 / 1);
    std::vector<local_seconds> hits;
    if (m_every.count() > 0) {
        for (local_seconds time = first; time < end; time += m_every)
            hits.push_back(time);
        return hits;
    }
    std::vector<minutes> times;
    for (std::size_t minute = 0; minute < 24 * 60; ++minute)
        if (m_hours.has[minute / 60] && m_minutes.has[minute % 60])
            times.emplace_back(minute);
    for (local_days day = first; day < end; day += days(1))
        if (hitsOn(day))
            for (const minutes time : times)
                hits.emplace_back(day + time);
    return hits;
}

} // namespace cutlist
