#include "report/renderers.h"

#include <fmt/core.h>

namespace cutlist::report {
namespace {

std::string field(const Cell& cell) {
    if (cell.number)
        return fmt::format("{:.15g}", *cell.number + 0.0);
    const std::string text = printable(cell.text);
    const bool formula = startsFormula(text);
    if (!formula && text.find_first_of(",;\"") == std::string::npos)
        return text;
    std::string quoted = formula ? "\"'" : "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string write(const Table& table) {
    std::string out;
    const auto writeRow = [&](const Row& row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            out += (column > 0 ? "," : "") + field(cellAt(row, column));
        out += '\n';
    };
    writeRow({table.columns.begin(), table.columns.end()});
    for (const Row& row : table.rows)
        writeRow(row);
    return out;
}

} // namespace

bool startsFormula(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of(' ');
    return start != std::string_view::npos && std::string_view("=+-@").find(cell[start]) != std::string_view::npos;
}

std::string renderCsv(const Report& report) {
    if (report.records)
        return write(*report.records);
    for (const Section& section : report.sections)
        for (const Block& block : section.blocks)
            if (const auto* table = std::get_if<Table>(&block))
                return write(*table);
    Table figures{.columns = {"Figure", "Value"}};
    for (const Figure& figure : report.figures)
        figures.rows.push_back({figure.label, figure.value});
    return write(figures);
}

} // namespace cutlist::report
