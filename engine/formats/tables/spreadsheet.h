#pragma once

#include "formats/input/source.h"

#include <map>
#include <optional>

namespace cutlist {

/// A table as spreadsheets save it: with any usual separator, titles above the header, blank rows, and numbers
/// spelled for any locale. What is ambiguous is refused. Everything here throws InputError.
class Spreadsheet {
public:
    struct Row {
        int line = 0;
        std::vector<std::string> cells; ///< Trimmed, and as many as the header has.
    };

    /// A column's usual name, then others that mean the same. Case, spaces and punctuation do not count.
    using Names = std::vector<std::string_view>;

    /// The header is the first row with the `key` column.
    Spreadsheet(const SourceFile& file, const Names& key);

    const Row& header() const { return m_header; }
    const std::vector<Row>& rows() const { return m_rows; }
    std::optional<std::size_t> findColumn(const Names& names) const;
    std::size_t column(const Names& names) const;

    /// Empty for a blank cell, or one that says "n/a" or the like.
    static std::string_view text(const Row& row, std::optional<std::size_t> column);
    /// From 0 to `most`. Empty when the cell is blank.
    std::optional<double> number(const Row& row, std::optional<std::size_t> column, double most) const;
    /// The same for a part of the cell, such as the digits before a unit.
    double number(const Row& row, std::size_t column, std::string_view part, double most) const;

    [[noreturn]] void refuse(const Row& row, std::string message, std::string remedy) const;
    [[noreturn]] void refuseCell(const Row& row, std::size_t column, std::string_view problem,
                                 std::string remedy) const;

private:
    /// '.' or ',', as other cells of the column show, or else of the file; 0 when they do not settle it.
    char decimalMark(std::size_t column) const;

    std::string m_path;
    char m_separator = ',';
    Row m_header;
    std::vector<Row> m_rows;
    mutable std::map<std::size_t, char> m_decimalMarks;
};

} // namespace cutlist
