#pragma once

#include "core/value.h"

#include <optional>

// A result, said once and in no format. All text is plain: each renderer escapes it.
namespace cutlist::report {

/// What a colour would mean. The text must say it too.
enum class Tone : std::uint8_t { Plain, Muted, Good, Bad, OnDemand, Spot, Reserved };

struct Cell {
    Cell() = default;
    Cell(std::string words, Tone colour = Tone::Plain) : text(std::move(words)), tone(colour) {}
    Cell(const char* words) : text(words) {}
    Cell(double raw, std::string words, Tone colour = Tone::Plain)
        : text(std::move(words)), number(raw), tone(colour) {}

    std::string text;
    std::optional<double> number; ///< What CSV holds instead of the text. A column with numbers is right-aligned.
    Tone tone = Tone::Plain;
    bool meter = false;  ///< `number` is a share from 0 to 1, drawn as a bar where that can be done.
    std::string tooltip; ///< Only the window shows it.
};

Cell countCell(std::int64_t count);
Cell moneyCell(double dollars);
Cell hourlyCell(double dollars);
/// "+3"; "-$12.40". A rise in cost is Bad.
Cell countChangeCell(std::int64_t change);
Cell moneyChangeCell(double dollars);
Cell shareCell(double share);
/// The number is in millicores, bytes or devices.
Cell amountCell(std::string_view resource, std::int64_t amount);

using Row = std::vector<Cell>;

struct Table {
    std::vector<std::string> columns;
    std::vector<Row> rows;
    Row total;                ///< Empty for none. CSV leaves it out.
    std::size_t mostRows = 0; ///< When above 0, formats for people cut the table there and count the rest.
};

/// Horizontal stacked bars. Only HTML draws them, so a table or a figure must hold the same facts.
struct BarChart {
    struct Series {
        std::string name;
        Tone tone = Tone::Plain;
    };
    struct Bar {
        std::string label;
        std::vector<double> values; ///< One for each series; not negative.
        std::string caption;
    };

    std::vector<Series> series;
    std::vector<Bar> bars;
};

/// Values over time, each held until the next. Only HTML draws them, so JSON must hold the same facts.
struct TimeChart {
    struct Series {
        std::string name;
        Tone tone = Tone::Plain;
        std::vector<double> values; ///< One for each of `times`; not negative.
        bool line = false;          ///< Or else an area, stacked on those before it.
    };
    struct Mark {
        std::int64_t at = 0;
        std::string text;
    };

    std::string title;
    bool dollars = false;
    std::int64_t start = 0;          ///< In Unix seconds.
    std::int64_t span = 0;           ///< In milliseconds from the start, as all times here are.
    std::vector<std::int64_t> times; ///< Ascending.
    std::vector<Series> series;
    std::vector<Mark> marks;
};

struct Note {
    std::string text;
    Tone tone = Tone::Plain;
};

struct Bullets {
    std::vector<std::string> items;
};

struct Code {
    std::string language; ///< "yaml" or "diff".
    std::string text;
};

using Block = std::variant<Table, BarChart, TimeChart, Note, Bullets, Code>;

struct Section {
    std::string title; ///< May be empty.
    std::vector<Block> blocks;
    std::string fold = {}; ///< Markdown hides the sections in a row that have the same, under these words.
};

/// A headline figure, read as "value label": "37 nodes".
struct Figure {
    std::string value;
    std::string label;
    Tone tone = Tone::Plain;
};

struct Report {
    std::string title;
    std::vector<Figure> figures;
    std::vector<Section> sections;
    std::vector<std::string> footnotes;
    std::optional<Table> records; ///< The one table that CSV holds. When unset, it holds the first.
    Value json;                   ///< All that JSON holds.

    /// The reference lasts until the next section is added.
    std::vector<Block>& addSection(std::string heading = {});
};

enum class Format : std::uint8_t { Table, Json, Csv, Markdown, Html };

/// The names that `-o` takes, in the order of Format.
std::vector<std::string> formatNames();
std::optional<Format> parseFormat(std::string_view name);

/// Where Format::Table will be shown.
struct Screen {
    std::size_t width = 0; ///< Text wraps to fit; 0 for no limit.
    bool colour = false;
};

std::string render(const Report& report, Format format, const Screen& screen = {});

/// With control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

} // namespace cutlist::report
