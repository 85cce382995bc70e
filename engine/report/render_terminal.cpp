#include "core/characters.h"
#include "core/text.h"
#include "report/renderers.h"

#include <algorithm>
#include <numeric>

namespace cutlist::report {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view indent = "  ";
constexpr std::string_view gap = "  ";
constexpr std::size_t narrowestWrap = 24;

std::string_view styleOf(Tone tone) {
    switch (tone) {
    case Tone::Muted:
        return "2";
    case Tone::Good:
        return "32";
    case Tone::Bad:
        return "31";
    case Tone::OnDemand:
        return "94";
    case Tone::Spot:
        return "33";
    case Tone::Reserved:
        return "36";
    case Tone::Plain:
        break;
    }
    return {};
}

/// Breaks at spaces only, so that names stay whole. Always gives at least one line.
std::vector<std::string> wrapped(std::string_view words, std::size_t width) {
    std::string text = printable(words);
    if (width == 0 || widthOf(text) <= width)
        return {std::move(text)};
    std::vector<std::string> lines(1);
    for (const std::string& word : split(text, ' ')) {
        if (!lines.back().empty() && widthOf(lines.back()) + 1 + widthOf(word) > width)
            lines.emplace_back();
        lines.back() += (lines.back().empty() ? "" : " ") + word;
    }
    return lines;
}

class TerminalPage {
public:
    explicit TerminalPage(const Screen& screen) : m_screen(screen) {}

    std::string write(const Report& report) {
        paragraph(report.title, bold, "");
        headline(report.figures);
        for (const Section& section : report.sections)
            if (hasText(section))
                write(section);
        if (!report.footnotes.empty())
            m_out += '\n';
        for (const std::string& footnote : report.footnotes)
            paragraph(footnote, styleOf(Tone::Muted), "");
        return std::move(m_out);
    }

private:
    struct Layout {
        std::vector<std::size_t> widths;
        std::vector<bool> numeric;
    };

    std::string painted(const std::string& text, std::string_view style) const {
        return !m_screen.colour || style.empty() || text.empty()
                   ? text
                   : "\x1b[" + std::string(style) + "m" + text + "\x1b[0m";
    }

    void paragraph(std::string_view text, std::string_view style, std::string_view lead) {
        const std::size_t room = m_screen.width == 0 ? 0 : std::max(m_screen.width, narrowestWrap) - widthOf(lead);
        std::string margin(lead);
        for (const std::string& line : wrapped(text, room)) {
            m_out += margin + painted(line, style) + '\n';
            margin.assign(widthOf(lead), ' ');
        }
    }

    void headline(const std::vector<Figure>& figures) {
        std::vector<std::string> parts;
        for (const Figure& figure : figures)
            parts.push_back(painted(printable(figure.value), figure.tone == Tone::Plain ? bold : styleOf(figure.tone)) +
                            " " + printable(figure.label));
        if (!parts.empty())
            m_out += join(parts, " · ") + '\n';
    }

    void write(const Section& section) {
        m_out += '\n';
        if (!section.title.empty())
            paragraph(section.title, bold, "");
        const Block* previous = nullptr;
        for (const Block& block : section.blocks) {
            if (isChart(block))
                continue;
            if (previous && (std::holds_alternative<Table>(*previous) || std::holds_alternative<Table>(block)))
                m_out += '\n';
            std::visit([this](const auto& content) { this->draw(content); }, block);
            previous = &block;
        }
    }

    void draw(const BarChart&) {}
    void draw(const TimeChart&) {}
    void draw(const Note& note) { paragraph(note.text, styleOf(note.tone), indent); }

    void draw(const Bullets& bullets) {
        for (const std::string& item : bullets.items)
            paragraph(item, {}, "  - ");
    }

    void draw(const Code& code) {
        for (const std::string& line : linesOf(code))
            m_out += "    " + painted(line, styleOf(toneOfLine(code, line))) + '\n';
    }

    void draw(const Table& table) {
        const Layout layout = layOut(table);
        drawRow({table.columns.begin(), table.columns.end()}, layout, styleOf(Tone::Muted));
        for (const Row& row : shownRows(table))
            drawRow(row, layout, {});
        if (const std::string hidden = hiddenRowsNote(table); !hidden.empty())
            paragraph(hidden, styleOf(Tone::Muted), indent);
        if (!table.total.empty())
            drawRow(table.total, layout, bold);
    }

    Layout layOut(const Table& table) const {
        Layout layout;
        std::vector<std::size_t> least;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            std::size_t width = 0;
            std::size_t longestWord = narrowestWrap;
            const auto measure = [&](const std::string& text) {
                width = std::max(width, widthOf(printable(text)));
                if (text.size() > longestWord)
                    for (const std::string& word : wrapped(text, 1))
                        longestWord = std::max(longestWord, widthOf(word));
            };
            measure(table.columns[column]);
            measure(cellAt(table.total, column).text);
            for (const Row& row : shownRows(table))
                measure(cellAt(row, column).text);
            layout.widths.push_back(width);
            layout.numeric.push_back(isNumeric(table, column));
            least.push_back(std::min(width, longestWord));
        }
        if (m_screen.width > 0)
            narrow(layout.widths, least);
        return layout;
    }

    /// Takes from the column with the most to spare until the table fits.
    void narrow(std::vector<std::size_t>& widths, const std::vector<std::size_t>& least) const {
        std::size_t total = std::accumulate(widths.begin(), widths.end(), gap.size() * widths.size());
        for (; total > m_screen.width; --total) {
            std::size_t roomiest = 0;
            for (std::size_t column = 1; column < widths.size(); ++column)
                if (widths[column] - least[column] > widths[roomiest] - least[roomiest])
                    roomiest = column;
            if (widths[roomiest] == least[roomiest])
                return;
            --widths[roomiest];
        }
    }

    void drawRow(const Row& row, const Layout& layout, std::string_view style) {
        std::vector<std::vector<std::string>> cells;
        std::size_t height = 1;
        for (std::size_t column = 0; column < layout.widths.size(); ++column) {
            cells.push_back(wrapped(cellAt(row, column).text, layout.widths[column]));
            height = std::max(height, cells.back().size());
        }
        for (std::size_t line = 0; line < height; ++line) {
            std::string out;
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const std::string text = line < cells[column].size() ? cells[column][line] : "";
                const std::string padding(layout.widths[column] - std::min(layout.widths[column], widthOf(text)), ' ');
                const std::string shown = painted(text, style.empty() ? styleOf(cellAt(row, column).tone) : style);
                out.append(gap).append(layout.numeric[column] ? padding + shown : shown + padding);
            }
            out.erase(out.find_last_not_of(' ') + 1);
            m_out += out + '\n';
        }
    }

    Screen m_screen;
    std::string m_out;
};

} // namespace

std::string renderTerminal(const Report& report, const Screen& screen) {
    return TerminalPage(screen).write(report);
}

} // namespace cutlist::report
