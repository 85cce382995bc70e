#pragma once

#include "report/report.h"

#include <span>

// Behind render().
namespace cutlist::report {

std::string renderTerminal(const Report& report, const Screen& screen);
std::string renderCsv(const Report& report);
std::string renderMarkdown(const Report& report);
std::string renderHtml(const Report& report);

/// As SVG, for renderHtml(). `classOf` gives a tone's CSS class, and `escaped` makes text safe.
std::string drawTimeChart(const TimeChart& chart, const char* (*classOf)(Tone),
                          std::string (*escaped)(std::string_view));

bool isChart(const Block& block);
/// Whether it has more than charts, which only HTML draws.
bool hasText(const Section& section);
bool isNumeric(const Table& table, std::size_t column);
/// The rows that people are shown, and a line about the others, which is empty when there are none.
std::span<const Row> shownRows(const Table& table);
std::string hiddenRowsNote(const Table& table);
/// A short row ends in empty cells.
const Cell& cellAt(const Row& row, std::size_t column);
/// Without the final line break, and with each line made printable.
std::vector<std::string> linesOf(const Code& code);
Tone toneOfLine(const Code& code, std::string_view line);

/// Whether a spreadsheet would run the cell, which quotes do not prevent.
bool startsFormula(std::string_view cell);

} // namespace cutlist::report
