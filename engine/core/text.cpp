#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fnmatch.h>

namespace cutlist {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return number;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replace = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replace, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

std::optional<double> parseNumber(std::string_view text) {
    const auto number = parseWhole<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.emplace_back(text.substr(0, end));
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts)
        text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

bool globMatches(std::string_view pattern, std::string_view text) {
    // Most of a table's patterns fail on their plain end, which is quick to see.
    if (!text.ends_with(pattern.substr(pattern.find_last_of("*?") + 1)))
        return false;
    // Only * and ? are special.
    std::string escaped;
    for (const char letter : pattern)
        escaped.append(letter == '[' || letter == '\\' ? 1 : 0, '\\').push_back(letter);
    return fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

std::optional<std::string> nearest(std::string_view text, const std::vector<std::string>& candidates) {
    constexpr std::size_t longestName = 320;
    if (text.size() > longestName)
        return std::nullopt;
    const std::string lower = lowerCase(text);
    std::optional<std::string> best;
    std::size_t bestDistance = std::clamp<std::size_t>(text.size() / 3, 1, 3) + 1;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = editDistance(lower, lowerCase(candidate));
        if (distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace cutlist
