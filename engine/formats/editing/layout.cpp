#include "formats/editing/layout.h"

#include <algorithm>

namespace cutlist::editing {
namespace {

constexpr std::string_view blanks = " \t\r\n";

} // namespace

std::size_t Layout::lineBegin(std::size_t offset) const {
    return offset == 0 ? 0 : m_text.find_last_of("\r\n", offset - 1) + 1;
}

std::size_t Layout::lineEnd(std::size_t offset) const {
    return std::min(m_text.find_first_of("\r\n", offset), m_text.size());
}

std::size_t Layout::previousLineEnd(std::size_t offset) const {
    const std::size_t begin = lineBegin(offset);
    return begin - (m_text.substr(0, begin).ends_with("\r\n") ? 2 : 1);
}

std::size_t Layout::nextLine(std::size_t offset) const {
    const std::size_t end = lineEnd(offset);
    return std::min(end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_text.size());
}

std::string_view Layout::margin(std::size_t offset) const {
    const std::string_view line = m_text.substr(lineBegin(offset));
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::size_t Layout::skipSpace(std::size_t offset) const {
    for (;; offset = lineEnd(offset)) {
        offset = std::min(m_text.find_first_not_of(blanks, offset), m_text.size());
        if (at(offset) != '#')
            return offset;
    }
}

std::size_t Layout::contentBegin(const Value& value) const {
    std::size_t offset = value.span.begin;
    while (offset < value.span.end && (at(offset) == '&' || at(offset) == '!'))
        offset = std::min(skipSpace(m_text.find_first_of(blanks, offset)), value.span.end);
    return offset;
}

std::size_t Layout::contentEnd(const Value& value) const {
    const std::string_view written = between(value.span.begin, value.span.end);
    return value.span.begin + written.find_last_not_of(blanks) + 1;
}

/// The end of the last line in the range that is neither blank nor a comment; `begin` when there is none.
std::size_t Layout::lastContentEnd(std::size_t begin, std::size_t end) const {
    std::size_t last = begin;
    while (skipSpace(last) < end)
        last = std::min(lineEnd(skipSpace(last)), end);
    return last;
}

std::optional<std::vector<Entry>> Layout::entries(const Value& collection) const {
    return collection.isList() ? listEntries(collection) : mapEntries(collection);
}

std::optional<std::vector<Entry>> Layout::listEntries(const Value& list) const {
    std::vector<Entry> entries;
    for (const Value& item : list.items()) {
        Entry entry{item.span.begin, item.span.begin, contentEnd(item), nullptr, &item};
        if (list.style != Value::Style::Flow) {
            entry.begin = skipSpace(entries.empty() ? contentBegin(list) : entries.back().end);
            entry.afterIndicator = entry.begin + 1;
            if (at(entry.begin) != '-')
                return std::nullopt;
            entry.end = std::max(entry.end, entry.afterIndicator);
        }
        entries.push_back(entry);
    }
    return entries;
}

std::optional<std::vector<Entry>> Layout::mapEntries(const Value& map) const {
    const bool flow = map.style == Value::Style::Flow;
    if (flow && at(contentBegin(map)) != '{')
        return std::nullopt;

    std::vector<Entry> shown;
    for (const Value::Member& member : map.members()) {
        const bool merged = member.value.style == Value::Style::Alias && at(member.value.span.begin) != '*';
        const std::size_t colon = skipSpace(member.keySpan.end);
        const bool follows = member.keySpan.begin >= map.span.begin && skipSpace(colon + 1) >= member.value.span.begin;
        if (merged || !follows)
            continue;
        if (at(colon) != ':')
            return std::nullopt;
        shown.push_back({member.keySpan.begin, colon + 1, std::max(contentEnd(member.value), colon + 1), &member.key,
                         &member.value});
    }
    std::ranges::sort(shown, {}, &Entry::begin);

    std::vector<Entry> entries;
    std::size_t offset = contentBegin(map) + (flow ? 1 : 0);
    const auto addHidden = [&](std::size_t until) {
        std::size_t begin = skipSpace(offset);
        if (flow && at(begin) == ',')
            begin = skipSpace(begin + 1);
        if (begin >= until)
            return;
        std::size_t end = lastContentEnd(begin, until);
        if (flow)
            end = m_text.find_last_not_of(", \t", end - 1) + 1;
        entries.push_back({begin, begin, end});
    };
    for (const Entry& entry : shown) {
        addHidden(entry.begin);
        entries.push_back(entry);
        offset = entry.end;
    }
    addHidden(contentEnd(map) - (flow ? 1 : 0));
    if (std::ranges::any_of(entries, [&](const Entry& entry) { return at(entry.begin) == '?'; }))
        return std::nullopt;
    return entries;
}

std::string_view lineBreakOf(std::string_view text) {
    const std::size_t first = text.find('\n');
    return first != text.npos && first > 0 && text[first - 1] == '\r' ? "\r\n" : "\n";
}

std::string reindent(std::string_view text, std::string_view lineBreak, std::string_view margin) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\n')
            result += text[at];
        else
            result.append(lineBreak).append(at + 1 < text.size() && text[at + 1] != '\n' ? margin : "");
    }
    return result;
}

} // namespace cutlist::editing
