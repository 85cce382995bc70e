#include "formats/timeline/clock_text.h"

#include "core/among.h"
#include "core/span.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutlist {
namespace {

constexpr std::string_view clockDigits = "0123456789";
constexpr std::string_view clockLetters = "abcdefghijklmnopqrstuvwxyz";

/// The runs of digits, and those of letters.
std::vector<std::string_view> clockWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view kind = clockDigits.find(text[at]) != text.npos ? clockDigits : clockLetters;
        const std::size_t end = std::min(text.find_first_not_of(kind, at), text.size());
        if (end > at)
            words.push_back(text.substr(at, end - at));
        at = std::max(end, at + 1);
    }
    return words;
}

struct WrittenDate {
    std::int64_t year = 0;
    std::int64_t month = 0;
    std::int64_t day = 0;
    bool eitherWay = false; ///< `month` is just the first number, and `day` the second.
    Millis time = 0;        ///< From its midnight in UTC.
};

std::optional<std::int64_t> monthNamed(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    const auto* found = std::ranges::find_if(months, [&](auto name) { return name.starts_with(word); });
    return word.size() < 3 || found == months.end() ? std::nullopt : std::optional(found - months.begin() + 1);
}

/// `text` is in lower case, as in all that follows.
std::optional<WrittenDate> parseDay(std::string_view text) {
    std::vector<std::int64_t> numbers;
    std::optional<std::int64_t> month;
    for (const std::string_view word : clockWords(text)) {
        if (const auto number = parseInteger(word); number && word.size() <= 4)
            numbers.push_back(*number);
        else if (monthNamed(word))
            month = monthNamed(word);
        else if (!isAmong(word.substr(0, 3),
                          {"mon", "tue", "wed", "thu", "fri", "sat", "sun", "t", "at", "st", "nd", "rd", "th"}))
            return std::nullopt;
    }
    if (numbers.size() != (month ? 2 : 3))
        return std::nullopt;
    if (numbers.front() > 999)
        return WrittenDate{numbers.front(), month ? *month : numbers[1], numbers.back()};
    const std::int64_t year = numbers.back() + (numbers.back() < 70 ? 2000 : numbers.back() < 100 ? 1900 : 0);
    if (month)
        return WrittenDate{year, *month, numbers[0]};
    // Nobody writes the month first with dots.
    if (text.find('.') != text.npos)
        return WrittenDate{year, numbers[1], numbers[0]};
    return WrittenDate{year, numbers[0], numbers[1], true};
}

/// "z", "utc", "+02:00", "-0700 pdt" or "gmt+2"
std::optional<Millis> parseZoneOffset(std::string_view text) {
    if (text.starts_with("utc") || text.starts_with("gmt"))
        text = trim(text.substr(3));
    if (text.empty() || text == "z")
        return 0;
    std::string digits(text.substr(1, text.find(' ') - 1));
    std::erase(digits, ':');
    const auto number = parseInteger(digits);
    if ((text[0] != '+' && text[0] != '-') || !number || digits.size() > 4)
        return std::nullopt;
    const Millis offset =
        digits.size() > 2 ? *number / 100 * millisPerHour + *number % 100 * millisPerMinute : *number * millisPerHour;
    return text[0] == '-' ? -offset : offset;
}

/// Takes a time of day off the front of the text.
std::optional<Millis> takeTimeOfDay(std::string_view& text) {
    std::string clock(text.substr(0, text.find_first_not_of("0123456789:.,")));
    text = trim(text.substr(clock.size()));
    std::ranges::replace(clock, ',', '.');
    const std::vector<std::string> parts = split(clock, ':');
    if (parts.size() != 2 && parts.size() != 3)
        return std::nullopt;
    auto hour = parseInteger(parts[0]);
    const auto minute = parseInteger(parts[1]);
    const auto second = parts.size() == 3 ? parseNumber(parts[2]) : 0.0;
    if (!hour || !minute || !second || *hour > 24 || *minute > 59 || *second >= 61)
        return std::nullopt;
    for (const std::string_view half : {"am", "pm", "a.m.", "p.m."}) {
        if (!text.starts_with(half) || *hour > 12)
            continue;
        hour = *hour % 12 + (half[0] == 'p' ? 12 : 0);
        text = trim(text.substr(half.size()));
    }
    return *hour * millisPerHour + *minute * millisPerMinute + std::llround(*second * millisPerSecond);
}

std::optional<WrittenDate> parseWrittenDate(std::string_view written) {
    const std::string lower = lowerCase(written);
    const std::size_t colon = lower.find(':');
    if (colon == std::string::npos)
        return parseDay(lower);
    const std::size_t clockAt = colon == 0 ? 0 : lower.find_last_not_of(clockDigits, colon - 1) + 1;
    std::string_view rest = std::string_view(lower).substr(clockAt);
    auto date = parseDay(std::string_view(lower).substr(0, clockAt));
    const auto time = takeTimeOfDay(rest);
    const auto offset = parseZoneOffset(rest);
    if (!date || !time || !offset)
        return std::nullopt;
    date->time = *time - *offset;
    return date;
}

std::optional<Millis> sinceEpoch(WrittenDate date, DateOrder order) {
    using namespace std::chrono;
    if (date.eitherWay && order == DateOrder::DayFirst)
        std::swap(date.month, date.day);
    if (date.month > 12 || date.day > 31)
        return std::nullopt;
    const year_month_day civil{year(static_cast<int>(date.year)), month(static_cast<unsigned>(date.month)),
                               day(static_cast<unsigned>(date.day))};
    if (!civil.ok())
        return std::nullopt;
    return sys_days(civil).time_since_epoch().count() * millisPerDay + date.time;
}

bool isPlainNumber(std::string_view text) {
    return text.find_first_of(clockDigits) == 0 && text.find_first_not_of("0123456789.,' eE+") == text.npos &&
           !parseWrittenDate(text);
}

} // namespace

std::optional<Millis> parseTimeOfDay(std::string_view text) {
    const std::string lower = lowerCase(text);
    std::string_view rest = lower;
    const auto time = takeTimeOfDay(rest);
    return rest.empty() ? time : std::nullopt;
}

std::optional<When> parseWhen(std::string_view text) {
    if (const auto span = parseSpan(text))
        return *span;
    const auto date = parseWrittenDate(text);
    const auto time = date && !date->eitherWay ? sinceEpoch(*date, DateOrder::Unstated) : std::nullopt;
    if (!time)
        return std::nullopt;
    return std::chrono::sys_seconds(std::chrono::seconds(*time / millisPerSecond));
}

bool isSummaryRow(const Spreadsheet::Row& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) {
        return isAmong(lowerCase(cell), {"total", "totals", "grand total", "sum", "average", "mean"});
    });
}

std::optional<Millis> unitOfHeading(std::string_view heading) {
    const std::string lower = lowerCase(heading);
    for (const std::string_view word : clockWords(lower)) {
        if (isAmong(word, {"ms", "millis", "milliseconds"}))
            return 1;
        if (isAmong(word, {"s", "sec", "second", "seconds"}))
            return millisPerSecond;
        if (isAmong(word, {"min", "minute", "minutes"}))
            return millisPerMinute;
        if (isAmong(word, {"h", "hour", "hours"}))
            return millisPerHour;
        if (isAmong(word, {"day", "days"}))
            return millisPerDay;
    }
    return std::nullopt;
}

TimeColumns::TimeColumns(const Spreadsheet& sheet, const std::vector<std::size_t>& columns, DateOrder order)
    : m_sheet(sheet), m_order(order) {
    constexpr double largestNumber = 9e18;
    std::optional<std::pair<const Spreadsheet::Row*, std::size_t>> ambiguous;
    double least = largestNumber;
    double most = 0;
    bool fractions = false;
    for (const Spreadsheet::Row& row : sheet.rows()) {
        for (const std::size_t column : columns) {
            const std::string_view text = Spreadsheet::text(row, column);
            if (const auto date = parseWrittenDate(text)) {
                m_hasDates = true;
                if (date->eitherWay && m_order == DateOrder::Unstated && std::max(date->month, date->day) > 12)
                    m_order = date->month > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
                if (date->eitherWay && date->month != date->day && !ambiguous)
                    ambiguous = {&row, column};
            } else if (isPlainNumber(text)) {
                const double number = sheet.number(row, column, text, largestNumber);
                least = std::min(least, number);
                most = std::max(most, number);
                fractions = fractions || number != std::floor(number);
            }
        }
    }
    if (ambiguous && m_order == DateOrder::Unstated)
        sheet.refuseCell(*ambiguous->first, ambiguous->second, "may have the day or the month first",
                         "add dates: day-first or dates: month-first beside the file's name, or write YYYY-MM-DD");
    if (least <= most)
        settleNumbers(sheet.header().cells[columns.front()], least, most, fractions);
}

void TimeColumns::settleNumbers(std::string_view heading, double least, double most, bool fractions) {
    // A spreadsheet counts days from 30 December 1899. These are the years 1990 to 2100.
    if (least > 32'874 && most < 73'051 && !unitOfHeading(heading) &&
        (fractions || lowerCase(heading).find("date") != std::string::npos)) {
        m_hasDates = true;
        m_unit = millisPerDay;
        m_zero = 25'569;
    } else if (least >= 6e8) {
        // Unix time since 1989, in seconds or thousandths, millionths or billionths of one.
        m_hasDates = true;
        while (least * m_unit >= 6e14)
            m_unit /= 1000;
    } else {
        m_unit = static_cast<double>(unitOfHeading(heading).value_or(millisPerSecond));
    }
}

std::optional<Millis> TimeColumns::read(const Spreadsheet::Row& row, std::size_t column) const {
    const std::string_view text = Spreadsheet::text(row, column);
    if (text.empty())
        return std::nullopt;
    std::optional<Millis> time;
    if (const auto date = parseWrittenDate(text)) {
        time = sinceEpoch(*date, m_order);
    } else if (isPlainNumber(text)) {
        const double millis = (m_sheet.number(row, column, text, 1e15 / m_unit) - m_zero) * m_unit;
        // A fraction of a day is seldom saved to the millisecond.
        time = m_zero > 0 ? std::llround(millis / millisPerSecond) * millisPerSecond : std::llround(millis);
    } else if (!m_hasDates) {
        time = text.find(':') == text.npos ? parseSpan(text) : parseTimeOfDay(text);
    }
    if (!time)
        m_sheet.refuseCell(row, column, "is not a time",
                           "write it as in 2026-11-23 09:00:00, or as seconds from the start");
    return time;
}

} // namespace cutlist
