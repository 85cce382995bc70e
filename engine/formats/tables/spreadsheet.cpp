#include "formats/tables/spreadsheet.h"

#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cutlist {
namespace {

using Row = Spreadsheet::Row;

constexpr std::size_t mostColumns = 1000;
constexpr int mostTitleRows = 50;
constexpr std::string_view digits = "0123456789";

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos)
        return;
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; done = at + from.size(), at = text.find(from, done))
        result.append(text, done, at - done).append(to);
    text = result.append(text, done);
}

std::string tidy(std::string cell) {
    replaceAll(cell, "\u00A0", " ");
    replaceAll(cell, "\u202F", " ");
    replaceAll(cell, "\u200B", "");
    replaceAll(cell, "\uFEFF", "");
    const std::string_view text = trim(cell);
    // Excel's way to keep a value as text.
    if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"'))
        return std::string(text.substr(2, text.size() - 3));
    return std::string(text);
}

std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::erase_if(plain, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return plain;
}

bool isNamed(const std::string& cell, const Spreadsheet::Names& names) {
    return std::ranges::count(names, plainName(cell), plainName) > 0;
}

class RowReader {
public:
    RowReader(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

    bool atEnd() const { return m_text.empty(); }
    bool quoteIsOpen() const { return m_quoted; }

    Row next() {
        Row row{m_line, {}};
        std::string cell;
        bool blank = true;
        while (!atEnd() && row.cells.size() <= mostColumns) {
            const char letter = take();
            if (m_quoted && letter == '"' && m_text.starts_with('"')) {
                cell += take();
            } else if (letter == '"' && (m_quoted || blank)) {
                m_quoted = !m_quoted;
                blank = false;
            } else if (m_quoted || (letter != m_separator && letter != '\n')) {
                cell += letter;
                blank = blank && letter == ' ';
            } else if (letter == '\n') {
                break;
            } else {
                row.cells.push_back(tidy(std::exchange(cell, {})));
                blank = true;
            }
        }
        row.cells.push_back(tidy(std::move(cell)));
        return row;
    }

private:
    /// Every line ending comes out as '\n'.
    char take() {
        const char letter = m_text.front();
        m_text.remove_prefix(m_text.starts_with("\r\n") ? 2 : 1);
        if (letter != '\r' && letter != '\n')
            return letter;
        ++m_line;
        return '\n';
    }

    std::string_view m_text;
    char m_separator;
    int m_line = 1;
    bool m_quoted = false;
};

/// A spreadsheet's errors, such as #REF! and #N/A, start as comments do.
bool isComment(std::string_view cell) {
    return cell.starts_with('#') && (cell.size() == 1 || cell[1] == ' ' || cell.find_first_of("!?/") == cell.npos);
}

std::size_t filledCells(const Row& row) {
    return row.cells.size() - static_cast<std::size_t>(std::ranges::count(row.cells, ""));
}

/// Leaves the reader after the header. The result has no cells when there is no header.
Row findHeader(RowReader& reader, const Spreadsheet::Names& key) {
    for (int count = 0; count <= mostTitleRows && !reader.atEnd(); ++count)
        if (Row row = reader.next(); filledCells(row) > 1 && std::ranges::any_of(row.cells, [&](const auto& cell) {
                                         return isNamed(cell, key);
                                     }))
            return row;
    return {};
}

std::string withoutDecoration(std::string_view cell) {
    std::string text(cell);
    for (const std::string_view decoration : {"USD", "US$", "$", " ", "'", "\u2019"})
        replaceAll(text, decoration, "");
    return text;
}

/// The decimal mark that a number's spelling proves; 0 for "12" and "1,234", which prove nothing.
char provenMark(std::string_view text) {
    const std::size_t last = text.find_last_of(".,");
    if (last == text.npos || text.find_first_not_of("0123456789.,eE+-") != text.npos)
        return 0;
    const char mark = text[last];
    if (text.find(mark) != last)
        return mark == '.' ? ',' : '.';
    const bool mayGroup = text.find_first_of(".,") == last && last >= 1 && last <= 3 && text[0] != '0' &&
                          text.size() - last == 4 && text.find_first_not_of(digits, last + 1) == text.npos;
    return mayGroup ? '\0' : mark;
}

std::optional<double> parseWithMark(std::string text, char mark) {
    const char groupMark = mark == '.' ? ',' : '.';
    const std::size_t wholeEnd = std::min(text.find(mark), text.size());
    if (const std::size_t last = text.rfind(groupMark); last != std::string::npos && last + 4 != wholeEnd)
        return std::nullopt;
    std::erase(text, groupMark);
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

} // namespace

Spreadsheet::Spreadsheet(const SourceFile& file, const Names& key) : m_path(file.path) {
    std::optional<RowReader> reader;
    for (const char separator : {',', ';', '\t', '|'}) {
        RowReader trial(*file.text, separator);
        if (Row header = findHeader(trial, key); filledCells(header) > filledCells(m_header)) {
            m_header = std::move(header);
            m_separator = separator;
            reader = trial;
        }
    }
    if (!reader)
        refuse({}, fmt::format("no header row has a column \"{}\"", key.front()),
               "save the table as CSV, with its column names above the data");
    for (Row row = m_header;; row = reader->next()) {
        if (reader->quoteIsOpen())
            refuse(row, "a quote is never closed", "close it, or write a quote within a value as \"\"");
        if (row.cells.size() > mostColumns)
            refuse(row, fmt::format("there are more than {} columns", sayCount(mostColumns)), "delete some");
        const std::size_t filled = filledCells(row);
        row.cells.resize(m_header.cells.size());
        if (filled > 0 && row.cells != m_header.cells && !isComment(row.cells[0])) {
            if (filledCells(row) < filled)
                refuse(row, "this row has more values than the header has columns",
                       fmt::format("put quotes around a value that contains '{}'", m_separator));
            m_rows.push_back(std::move(row));
        }
        if (reader->atEnd())
            break;
    }
    if (m_rows.empty())
        refuse(m_header, "there are no rows under the header", "add at least one");
}

std::optional<std::size_t> Spreadsheet::findColumn(const Names& names) const {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < m_header.cells.size(); ++index) {
        if (!isNamed(m_header.cells[index], names))
            continue;
        if (found)
            refuse(m_header, fmt::format("two columns are \"{}\"", names.front()), "delete or rename one");
        found = index;
    }
    return found;
}

std::size_t Spreadsheet::column(const Names& names) const {
    if (const auto found = findColumn(names))
        return *found;
    const auto close = nearest(names.front(), m_header.cells);
    refuse(m_header, fmt::format("there is no column \"{}\"", names.front()),
           close ? fmt::format("is \"{}\" meant to be it?", *close) : "add it");
}

std::string_view Spreadsheet::text(const Row& row, std::optional<std::size_t> column) {
    if (!column)
        return {};
    const std::string& cell = row.cells[*column];
    const std::string lower = cell.size() <= 4 ? lowerCase(cell) : "";
    for (const std::string_view blank : {"-", "\u2013", "\u2014", "n/a", "#n/a", "na", "null", "nan"})
        if (lower == blank)
            return {};
    return cell;
}

std::optional<double> Spreadsheet::number(const Row& row, std::optional<std::size_t> column, double most) const {
    const std::string_view cell = text(row, column);
    return cell.empty() ? std::nullopt : std::optional(number(row, *column, cell, most));
}

double Spreadsheet::number(const Row& row, std::size_t column, std::string_view part, double most) const {
    for (const std::string_view currency : {"\u20AC", "\u00A3", "\u00A5", "EUR", "GBP"})
        if (part.find(currency) != part.npos)
            refuseCell(row, column, "is not in dollars", "convert it, or drop the sign to have it taken as it is");
    const std::string plain = withoutDecoration(part);
    char mark = plain.find_first_of(".,") == std::string::npos ? '.' : provenMark(plain);
    if (mark == 0 && parseWithMark(plain, '.') && (mark = decimalMark(column)) == 0)
        refuseCell(row, column, "may be in thousands or have three decimals",
                   "write it without a thousands separator, or with a fourth decimal");
    const auto value = parseWithMark(plain, mark);
    if (!value)
        refuseCell(row, column, "is not a number", "write one such as 1234.5");
    if (*value < 0 || *value > most)
        refuseCell(row, column, "is out of range",
                   fmt::format("write a number from 0 to {}", sayCount(static_cast<std::int64_t>(most))));
    return *value;
}

char Spreadsheet::decimalMark(std::size_t column) const {
    if (const auto known = m_decimalMarks.find(column); known != m_decimalMarks.end())
        return known->second;
    std::set<char> marks;
    const auto gather = [&](std::size_t from, std::size_t to) {
        for (const Row& row : m_rows)
            for (std::size_t index = from; index < to; ++index)
                if (const char mark = provenMark(withoutDecoration(row.cells[index])))
                    marks.insert(mark);
    };
    gather(column, column + 1);
    if (marks.empty())
        gather(0, m_header.cells.size());
    // Where the comma is the decimal mark, spreadsheets separate with something else.
    if (marks.empty() && m_separator == ',')
        marks.insert('.');
    return m_decimalMarks[column] = marks.size() == 1 ? *marks.begin() : '\0';
}

void Spreadsheet::refuse(const Row& row, std::string message, std::string remedy) const {
    throw InputError({m_path, row.line}, std::move(message), std::move(remedy));
}

void Spreadsheet::refuseCell(const Row& row, std::size_t column, std::string_view problem, std::string remedy) const {
    refuse(row, fmt::format("{} \"{:.80}\" {}", m_header.cells[column], row.cells[column], problem), std::move(remedy));
}

} // namespace cutlist
