#include "core/installation.h"
#include "report/renderers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace cutlist::report {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { --paper: #fff; --ink: #1e2126; --track: #e8eaed; --muted: #6b7280; --good: #17756b; --bad: #a4161a;
  --on-demand: #0b5cad; --spot: #b87400; --reserved: #1f9184; color-scheme: light dark; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1e2126; --ink: #e8eaed; --track: #343941; --muted: #9aa3af; --good: #9be8d8; --bad: #f0616d;
    --on-demand: #5b9bf0; --spot: #f0b429; --reserved: #9be8d8; } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 72rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; margin: 0 0 1.25rem; }
h2 { font-size: 1.1rem; margin: 2.25rem 0 .75rem; break-after: avoid; }
p, ul { margin: .6rem 0; }
.figures { display: flex; flex-wrap: wrap; gap: .75rem; margin-bottom: 1.5rem; }
.figures div { flex: 1 1 9rem; padding: .75rem 1rem; border: 1px solid var(--track); border-radius: 8px; }
.figures b { display: block; font-size: 1.6rem; line-height: 1.25; }
.scroll { overflow-x: auto; margin: .75rem 0; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .35rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--track); }
th { color: var(--muted); font-weight: 600; vertical-align: bottom; }
tfoot td { font-weight: 700; border-bottom: 0; }
.number { text-align: right; }
.number, .short { white-space: nowrap; }
.meter { display: block; min-width: 3rem; height: 4px; background: var(--track); }
.meter i { display: block; height: 100%; background: var(--muted); }
.chart { display: grid; grid-template-columns: fit-content(35%) 1fr max-content; gap: .35rem .75rem;
  align-items: center; margin: 1.25rem 0; font-size: .9rem; break-inside: avoid; }
.bar { display: flex; gap: 1px; height: 1.1rem; }
.bar i, .legend i { background: currentColor; }
.legend { grid-column: 2 / 4; color: var(--muted); }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem; }
.legend span { margin-right: 1.25rem; }
figure { margin: 1.25rem 0; font-size: .9rem; break-inside: avoid; }
figcaption b { margin-right: 1.25rem; }
figure svg { display: block; width: 100%; margin-top: .25rem; fill: currentColor; font-size: 12px; }
svg text { fill: var(--muted); } svg .grid { stroke: var(--track); }
svg .line { fill: none; stroke: currentColor; stroke-width: 1.25; }
svg .area { stroke: currentColor; stroke-width: .75; }
figcaption .plain { color: var(--ink); }
svg .mark { stroke: var(--muted); stroke-dasharray: 3 3; }
pre { padding: .75rem 1rem; border: 1px solid var(--track); border-radius: 8px; overflow-x: auto; font-size: .85rem; }
footer { margin-top: 2.5rem; color: var(--muted); font-size: .85rem; }
footer p { margin: .2rem 0; }
.muted { color: var(--muted); } .good { color: var(--good); } .bad { color: var(--bad); }
.on-demand { color: var(--on-demand); } .spot { color: var(--spot); } .reserved { color: var(--reserved); }
</style>
)";

constexpr std::size_t longestUnbrokenCell = 20;

std::string escaped(std::string_view words) {
    std::string out;
    for (const char letter : printable(words)) {
        if (std::string_view("&<>\"'").find(letter) == std::string_view::npos)
            out += letter;
        else
            out += fmt::format("&#{};", static_cast<int>(letter));
    }
    return out;
}

const char* classOf(Tone tone) {
    constexpr std::array names{"plain", "muted", "good", "bad", "on-demand", "spot", "reserved"};
    return names.at(static_cast<std::size_t>(tone));
}

std::string element(std::string_view tag, Tone tone, std::string_view words) {
    return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, classOf(tone), escaped(words));
}

std::string writeRow(const Row& row, const std::vector<bool>& numeric, std::string_view tag) {
    std::string out = "<tr>";
    for (std::size_t column = 0; column < numeric.size(); ++column) {
        const Cell& cell = cellAt(row, column);
        const char* shape = numeric[column] ? " number" : cell.text.size() <= longestUnbrokenCell ? " short" : "";
        out += fmt::format(R"(<{} class="{}{}">{})", tag, classOf(cell.tone), shape, escaped(cell.text));
        if (cell.meter && cell.number)
            out += fmt::format(R"(<span class="meter"><i style="width:{:.0f}%"></i></span>)",
                               std::clamp(*cell.number, 0.0, 1.0) * 100);
        out += fmt::format("</{}>", tag);
    }
    return out + "</tr>\n";
}

std::string write(const Table& table) {
    std::vector<bool> numeric;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        numeric.push_back(isNumeric(table, column));
    std::string out = "<div class=\"scroll\"><table>\n<thead>" +
                      writeRow({table.columns.begin(), table.columns.end()}, numeric, "th") + "</thead>\n<tbody>\n";
    for (const Row& row : shownRows(table))
        out += writeRow(row, numeric, "td");
    out += "</tbody>\n";
    if (!table.total.empty())
        out += "<tfoot>" + writeRow(table.total, numeric, "td") + "</tfoot>\n";
    const std::string hidden = hiddenRowsNote(table);
    return out + "</table></div>\n" + (hidden.empty() ? "" : element("p", Tone::Muted, hidden));
}

std::string write(const BarChart& chart) {
    double longest = 0;
    for (const BarChart::Bar& bar : chart.bars)
        longest = std::max(longest, std::accumulate(bar.values.begin(), bar.values.end(), 0.0));
    if (longest <= 0)
        return {};
    std::string out = "<div class=\"chart\">\n";
    std::vector<bool> drawn(chart.series.size());
    for (const BarChart::Bar& bar : chart.bars) {
        out += element("span", Tone::Plain, bar.label) + "<span class=\"bar\">";
        for (std::size_t part = 0; part < std::min(bar.values.size(), chart.series.size()); ++part) {
            if (bar.values[part] <= 0)
                continue;
            drawn[part] = true;
            out +=
                fmt::format(R"(<i class="{}" style="width:{:.2f}%" title="{}"></i>)", classOf(chart.series[part].tone),
                            bar.values[part] / longest * 100, escaped(chart.series[part].name));
        }
        out += fmt::format("</span><span class=\"number\">{}</span>\n", escaped(bar.caption));
    }
    out += "<span class=\"legend\">";
    for (std::size_t part = 0; part < chart.series.size(); ++part)
        if (drawn[part])
            out += "<span>" + element("i", chart.series[part].tone, "") + escaped(chart.series[part].name) + "</span>";
    return out + "</span>\n</div>\n";
}

std::string write(const TimeChart& chart) {
    return drawTimeChart(chart, classOf, escaped);
}

std::string write(const Note& note) {
    return element("p", note.tone, note.text) + "\n";
}

std::string write(const Bullets& bullets) {
    std::string out = "<ul>\n";
    for (const std::string& item : bullets.items)
        out += element("li", Tone::Plain, item) + "\n";
    return out + "</ul>\n";
}

std::string write(const Code& code) {
    std::string out = "<pre>";
    for (const std::string& line : linesOf(code))
        out += element("span", toneOfLine(code, line), line) + "\n";
    return out + "</pre>\n";
}

} // namespace

std::string renderHtml(const Report& report) {
    std::string out = fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n<div class=\"figures\">\n",
                                  head, escaped(report.title));
    for (const Figure& figure : report.figures)
        out +=
            "<div>" + element("b", figure.tone, figure.value) + element("span", Tone::Muted, figure.label) + "</div>\n";
    out += "</div>\n";
    for (const Section& section : report.sections) {
        out += "<section>\n" + (section.title.empty() ? "" : element("h2", Tone::Plain, section.title) + "\n");
        for (const Block& block : section.blocks)
            out += std::visit([](const auto& content) { return write(content); }, block);
        out += "</section>\n";
    }
    out += "<footer>\n";
    for (const std::string& footnote : report.footnotes)
        out += write(Note{footnote});
    return out + fmt::format("<p>Made with Cutlist {}.</p>\n</footer>\n</body>\n</html>\n", version());
}

} // namespace cutlist::report
