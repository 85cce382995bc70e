#include "core/among.h"
#include "core/span.h"
#include "core/text.h"
#include "formats/timeline/clock_text.h"
#include "formats/timeline/series_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

namespace cutlist {
namespace {

using SheetRow = Spreadsheet::Row;

/// In the order that one is preferred as the time.
const Spreadsheet::Names timeHeadings{
    "time",  "timestamp", "datetime", "time (utc)", "timestamp (utc)", "_time", "date",  "ts",  "at",       "when",
    "start", "second",    "seconds",  "minute",     "minutes",         "hour",  "hours", "day", "time (s)", "t"};

/// Grafana's formatted values: "1.2 K req/s" is 1200 of "req/s".
struct Measure {
    std::string_view digits;
    double factor = 1;
    std::string_view unit;
};

Measure measureOf(std::string_view cell) {
    using Prefix = std::pair<std::string_view, double>;
    constexpr std::array prefixes{Prefix{"Mil", 1e6},   Prefix{"Bil", 1e9},   Prefix{"Ki", 0x1p10},
                                  Prefix{"Mi", 0x1p20}, Prefix{"Gi", 0x1p30}, Prefix{"Ti", 0x1p40},
                                  Prefix{"K", 1e3},     Prefix{"k", 1e3},     Prefix{"M", 1e6},
                                  Prefix{"G", 1e9},     Prefix{"T", 1e12}};
    const std::size_t lastDigit = cell.find_last_of("0123456789");
    if (lastDigit == cell.npos)
        return {cell};
    const std::string_view unit = trim(cell.substr(lastDigit + 1));
    const std::string_view digits = cell.substr(0, lastDigit + 1);
    // Kubernetes' thousandths of a core.
    if (unit == "m")
        return {digits, 1e-3};
    for (const auto& [prefix, factor] : prefixes)
        if (unit.starts_with(prefix))
            return {digits, factor, trim(unit.substr(prefix.size()))};
    return {digits, 1, unit == "." ? "" : unit};
}

/// Grafana heads a column with its series' labels: `requests{namespace="shop", app="web"}`.
Series seriesOfHeading(const std::string& heading) {
    const std::size_t open = heading.find('{');
    if (open == heading.npos || !heading.ends_with('}'))
        return {heading};
    Series series{std::string(trim(heading.substr(0, open)))};
    for (std::string pair : split(heading.substr(open + 1, heading.size() - open - 2), ',')) {
        std::erase(pair, '"');
        if (const std::size_t equals = pair.find('='); equals != pair.npos)
            series.labels[std::string(trim(pair.substr(0, equals)))] = pair.substr(equals + 1);
    }
    return series;
}

bool isUnitsRow(const SheetRow& row) {
    return std::ranges::all_of(row.cells,
                               [](const std::string& cell) { return cell.find_first_of("0123456789") == cell.npos; });
}

class SeriesTable {
public:
    SeriesTable(const SourceFile& file, DateOrder dates) : m_sheet(file, timeHeadings) {
        readTimes(dates);
        sortColumns();
    }

    std::vector<Series> series(const Control& control) const {
        std::map<Labels, std::vector<std::size_t>> groups;
        for (std::size_t index = 0; index < m_rows.size(); ++index) {
            Labels labels;
            for (const std::size_t column : m_labelColumns)
                labels[lowerCase(m_sheet.header().cells[column])] = m_rows[index].row->cells[column];
            groups[labels].push_back(index);
        }
        std::vector<Series> all;
        for (const auto& [labels, rows] : groups) {
            for (const std::size_t column : m_valueColumns) {
                control.throwIfCancelled();
                Series& series = all.emplace_back(seriesOfHeading(m_sheet.header().cells[column]));
                series.labels.insert(labels.begin(), labels.end());
                try {
                    series.points = pointsOf(column, rows);
                } catch (const InputError& error) {
                    series.fault = error.finding();
                }
            }
        }
        return all;
    }

private:
    struct TimedRow {
        const SheetRow* row = nullptr;
        Millis at = 0;
    };

    void readTimes(DateOrder dates) {
        for (const std::string_view heading : timeHeadings)
            if (const auto column = m_sheet.findColumn({heading}))
                m_timeColumns.insert(*column);
        std::size_t column = m_sheet.column({*std::ranges::find_if(
            timeHeadings, [&](auto heading) { return m_sheet.findColumn({heading}).has_value(); })});
        // A date in one column, and the time of day in another.
        std::optional<std::size_t> clock;
        const auto date = m_sheet.findColumn({"date"});
        const bool onlyClock = parseTimeOfDay(m_sheet.rows()[m_sheet.rows().size() / 2].cells[column]).has_value();
        if (date && *date != column && onlyClock)
            clock = std::exchange(column, *date);

        const TimeColumns times(m_sheet, {column}, dates);
        Millis days = 0;
        for (const SheetRow& row : m_sheet.rows()) {
            const bool timeless = row.cells[column].find_first_of("0123456789") == std::string::npos;
            if (timeless && (isSummaryRow(row) || (&row == &m_sheet.rows().front() && isUnitsRow(row))))
                continue;
            const auto day = times.read(row, column);
            const auto time = clock ? parseTimeOfDay(row.cells[*clock]) : 0;
            if (!day || !time)
                m_sheet.refuse(row, "this row has no time", "give it one, or delete the row");
            if (onlyClock && !clock && !m_rows.empty() && *day + days < m_rows.back().at - millisPerDay / 2)
                days += millisPerDay;
            m_rows.push_back({&row, *day + *time + days});
        }
    }

    /// Columns of words tell series apart, where several share a time.
    void sortColumns() {
        std::set<Millis> times;
        for (const TimedRow& timed : m_rows)
            times.insert(timed.at);
        for (std::size_t column = 0; column < m_sheet.header().cells.size(); ++column) {
            std::size_t numbers = 0;
            std::size_t words = 0;
            for (const TimedRow& timed : m_rows)
                if (const std::string_view text = Spreadsheet::text(*timed.row, column); !text.empty())
                    ++(text.find_first_of("0123456789") <= text.find_first_not_of("+-$.,( ") ? numbers : words);
            if (m_timeColumns.contains(column) || m_sheet.header().cells[column].empty())
                continue;
            if (numbers > 0 && numbers >= words)
                m_valueColumns.push_back(column);
            else if (words == m_rows.size() && times.size() < m_rows.size())
                m_labelColumns.push_back(column);
        }
    }

    std::vector<SeriesStep> pointsOf(std::size_t column, const std::vector<std::size_t>& rows) const {
        std::vector<SeriesStep> points;
        std::unordered_map<Millis, std::pair<double, int>> seen;
        std::string_view unit;
        for (const std::size_t index : rows) {
            const auto& [row, at] = m_rows[index];
            const std::string_view text = Spreadsheet::text(*row, column);
            if (text.empty() || isAmong(lowerCase(text), {"undefined", "no data", "none"}))
                continue;
            const Measure measure = measureOf(text);
            if (!measure.unit.empty() && !unit.empty() && measure.unit != unit)
                m_sheet.refuseCell(*row, column, fmt::format("is not in {:.20}, as those above it are", unit),
                                   "use one unit; in Grafana, turn off \"Formatted data\"");
            unit = measure.unit.empty() ? unit : measure.unit;
            const double value = m_sheet.number(*row, column, measure.digits, 1e15) * measure.factor;
            const auto [earlier, isNew] = seen.try_emplace(at, value, row->line);
            if (!isNew && earlier->second.first != value)
                m_sheet.refuseCell(*row, column, fmt::format("is for the same time as line {}", earlier->second.second),
                                   "keep one; if the clocks went back then, export the times in UTC");
            if (isNew)
                points.push_back({at, value});
        }
        return points;
    }

    Spreadsheet m_sheet;
    std::vector<TimedRow> m_rows;
    std::set<std::size_t> m_timeColumns;
    std::vector<std::size_t> m_labelColumns;
    std::vector<std::size_t> m_valueColumns;
};

} // namespace

std::vector<Series> readSeriesTable(const SourceFile& file, DateOrder dates, const Control& control) {
    return SeriesTable(file, dates).series(control);
}

} // namespace cutlist
