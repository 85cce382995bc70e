#include "core/text.h"
#include "report/renderers.h"

#include <algorithm>

namespace cutlist::report {
namespace {

/// For GitHub's flavour, where `$` opens mathematics and `@` calls a person.
std::string escaped(std::string_view words) {
    constexpr std::string_view markup = "\\`*_[]<>|~&#$";
    const std::string text = printable(words);
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        const bool link = rest.starts_with("://") || (rest[0] == '.' && at >= 3 && text.compare(at - 3, 3, "www") == 0);
        if (link || markup.find(rest[0]) != std::string_view::npos)
            out += '\\';
        out += rest[0];
        if (rest[0] == '@')
            out += "&#8203;";
    }
    return out;
}

/// At the start of a line, more marks have a meaning: those of lists and headings.
std::string escapedLine(std::string_view words) {
    std::string text = escaped(trim(words));
    const std::size_t mark = text.find_first_not_of("0123456789");
    if (mark == 0 && text.find_first_of("-+=") == 0)
        text.insert(0, "\\");
    else if (mark > 0 && mark != std::string::npos && text.find_first_of(".)") == mark)
        text.insert(mark, "\\");
    return text;
}

/// Within an HTML element, Markdown's escapes do not count.
std::string escapedSummary(std::string_view words) {
    std::string out;
    for (const char letter : printable(words)) {
        const bool isMarkup = letter == '&' || letter == '<' || letter == '>';
        out += isMarkup ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
        if (letter == '@' || letter == '#')
            out += "&#8203;";
    }
    return out;
}

std::string strong(std::string_view words) {
    return trim(words).empty() ? "" : "**" + escaped(trim(words)) + "**";
}

std::string write(const Table& table) {
    std::string out;
    const auto writeRow = [&](const auto& textAt) {
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            out += "| " + textAt(column) + " ";
        out += "|\n";
    };
    writeRow([&](std::size_t column) { return escaped(table.columns[column]); });
    writeRow([&](std::size_t column) { return std::string(isNumeric(table, column) ? "--:" : "---"); });
    for (const Row& row : shownRows(table))
        writeRow([&](std::size_t column) { return escaped(cellAt(row, column).text); });
    if (!table.total.empty())
        writeRow([&](std::size_t column) { return strong(cellAt(table.total, column).text); });
    const std::string hidden = hiddenRowsNote(table);
    return hidden.empty() ? out : out + "\n" + hidden + "\n";
}

std::string write(const BarChart&) {
    return {};
}

std::string write(const TimeChart&) {
    return {};
}

std::string write(const Note& note) {
    return (note.tone == Tone::Bad ? strong(note.text) : escapedLine(note.text)) + "\n";
}

std::string write(const Bullets& bullets) {
    std::string out;
    for (const std::string& item : bullets.items)
        out += "- " + escapedLine(item) + "\n";
    return out;
}

std::string write(const Code& code) {
    std::string fence = "```";
    while (code.text.find(fence) != std::string::npos)
        fence += fence;
    return fence + code.language + "\n" + join(linesOf(code), "\n") + "\n" + fence + "\n";
}

} // namespace

std::string renderMarkdown(const Report& report) {
    std::vector<std::string> parts{"## " + escaped(report.title) + "\n"};
    std::vector<std::string> figures;
    for (const Figure& figure : report.figures)
        figures.push_back(strong(figure.value) + " " + escaped(figure.label));
    if (!figures.empty())
        parts.push_back(join(figures, " · ") + "\n");
    std::string fold;
    const auto foldUnder = [&](const std::string& next) {
        if (next != fold && !fold.empty())
            parts.emplace_back("</details>\n");
        if (next != fold && !next.empty())
            parts.push_back("<details><summary>" + escapedSummary(next) + "</summary>\n");
        fold = next;
    };
    for (const Section& section : report.sections) {
        foldUnder(section.fold);
        if (!section.title.empty() && hasText(section))
            parts.push_back("### " + escaped(section.title) + "\n");
        for (const Block& block : section.blocks)
            parts.push_back(std::visit([](const auto& content) { return write(content); }, block));
    }
    foldUnder({});
    for (const std::string& footnote : report.footnotes)
        parts.push_back("_" + escaped(trim(footnote)) + "_\n");
    std::erase(parts, "");
    return join(parts, "\n");
}

} // namespace cutlist::report
