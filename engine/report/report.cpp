#include "report/report.h"

#include "core/characters.h"
#include "core/json_writer.h"
#include "core/text.h"
#include "core/wording.h"
#include "report/renderers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cutlist::report {

Cell countCell(std::int64_t count) {
    return {static_cast<double>(count), sayCount(count)};
}

Cell moneyCell(double dollars) {
    return {std::round(dollars * 100) / 100, sayMoney(dollars)};
}

Cell hourlyCell(double dollars) {
    return {dollars, sayHourly(dollars)};
}

Cell countChangeCell(std::int64_t change) {
    return {static_cast<double>(change), (change > 0 ? "+" : "") + sayCount(change),
            change == 0 ? Tone::Muted : Tone::Plain};
}

Cell moneyChangeCell(double dollars) {
    const double cents = std::round(dollars * 100);
    return {cents / 100, sayMoneyChange(dollars), cents == 0 ? Tone::Muted : cents > 0 ? Tone::Bad : Tone::Good};
}

Cell shareCell(double share) {
    Cell cell(std::round(share * 10000) / 10000, sayShare(share));
    cell.meter = true;
    return cell;
}

Cell amountCell(std::string_view resource, std::int64_t amount) {
    return {static_cast<double>(amount), sayAmount(resource, amount)};
}

std::vector<Block>& Report::addSection(std::string heading) {
    sections.push_back({std::move(heading), {}});
    return sections.back().blocks;
}

std::vector<std::string> formatNames() {
    return {"table", "json", "csv", "markdown", "html"};
}

std::optional<Format> parseFormat(std::string_view name) {
    const std::vector<std::string> names = formatNames();
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Format>(found - names.begin()));
}

std::string render(const Report& report, Format format, const Screen& screen) {
    switch (format) {
    case Format::Json:
        return toJson(report.json);
    case Format::Csv:
        return renderCsv(report);
    case Format::Markdown:
        return renderMarkdown(report);
    case Format::Html:
        return renderHtml(report);
    case Format::Table:
        break;
    }
    return renderTerminal(report, screen);
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        const auto code = static_cast<std::uint32_t>(character.code);
        if (character.valid && !character.steers())
            safe += text.substr(0, character.bytes);
        else
            safe += code <= 0xff ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
        text.remove_prefix(character.bytes);
    }
    return safe;
}

const Cell& cellAt(const Row& row, std::size_t column) {
    static const Cell empty;
    return column < row.size() ? row[column] : empty;
}

bool isChart(const Block& block) {
    return std::holds_alternative<BarChart>(block) || std::holds_alternative<TimeChart>(block);
}

bool hasText(const Section& section) {
    return !std::ranges::all_of(section.blocks, isChart);
}

bool isNumeric(const Table& table, std::size_t column) {
    return std::ranges::any_of(table.rows, [&](const Row& row) { return cellAt(row, column).number.has_value(); });
}

std::span<const Row> shownRows(const Table& table) {
    return {table.rows.data(), table.mostRows == 0 ? table.rows.size() : std::min(table.mostRows, table.rows.size())};
}

std::string hiddenRowsNote(const Table& table) {
    const auto hidden = static_cast<std::int64_t>(table.rows.size() - shownRows(table).size());
    return hidden == 0 ? "" : fmt::format("… and {}, which the JSON report has.", sayCount(hidden, "more row"));
}

std::vector<std::string> linesOf(const Code& code) {
    std::vector<std::string> lines = split(code.text, '\n');
    if (!lines.empty() && lines.back().empty())
        lines.pop_back();
    for (std::string& line : lines) {
        if (line.ends_with('\r'))
            line.pop_back();
        line = printable(line);
    }
    return lines;
}

Tone toneOfLine(const Code& code, std::string_view line) {
    if (code.language != "diff")
        return Tone::Plain;
    if (line.starts_with("@@") || line.starts_with("--- ") || line.starts_with("+++ "))
        return Tone::Muted;
    return line.starts_with('+') ? Tone::Good : line.starts_with('-') ? Tone::Bad : Tone::Plain;
}

} // namespace cutlist::report
