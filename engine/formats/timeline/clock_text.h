#pragma once

#include "formats/tables/spreadsheet.h"
#include "model/timeline_spec.h"

// Times as people, spreadsheets and dashboards write them. One that states no zone is in UTC.
namespace cutlist {

/// "20:00", "08:15:30.5" or "8:15 PM", from midnight.
std::optional<Millis> parseTimeOfDay(std::string_view text);
/// A length of time, or a date with the year first and perhaps a time.
std::optional<When> parseWhen(std::string_view text);

/// Reads the times in some columns of a table, which are all written in one way.
class TimeColumns {
public:
    /// Throws InputError when nothing shows whether days or months come first.
    TimeColumns(const Spreadsheet& sheet, const std::vector<std::size_t>& columns, DateOrder order);

    /// From 1970 if hasDates(), else from any start. Empty for a blank cell. Throws InputError.
    std::optional<Millis> read(const Spreadsheet::Row& row, std::size_t column) const;
    bool hasDates() const { return m_hasDates; }

private:
    void settleNumbers(std::string_view heading, double least, double most, bool fractions);

    const Spreadsheet& m_sheet;
    DateOrder m_order;
    bool m_hasDates = false;
    double m_unit = 1000; ///< The milliseconds that a plain number counts.
    double m_zero = 0;    ///< The number that stands for the start of 1970.
};

/// Whether a row that has no time is a spreadsheet's totals or means.
bool isSummaryRow(const Spreadsheet::Row& row);

/// The milliseconds that a heading such as "duration_min" or "Hours" gives its numbers.
std::optional<Millis> unitOfHeading(std::string_view heading);

} // namespace cutlist
