#include "formats/rendering/chart_version.h"

#include "core/among.h"
#include "core/text.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace cutlist {
namespace {

/// A version of which only the first `stated` numbers are given; the rest are 0.
struct VersionPattern {
    ChartVersion lowest;
    std::size_t stated = 0;
};

std::optional<VersionPattern> parseVersionPattern(std::string_view text) {
    text = text.substr(0, text.find('+'));
    if (text.starts_with('v'))
        text.remove_prefix(1);
    VersionPattern pattern;
    if (const std::size_t dash = text.find('-'); dash != text.npos) {
        pattern.lowest.prerelease = split(text.substr(dash + 1), '.');
        text = text.substr(0, dash);
    }
    for (const std::string& part : split(text, '.')) {
        if (isAmong(part, {"x", "X", "*"}))
            break;
        const std::optional<std::int64_t> number = parseInteger(part);
        if (!number || pattern.stated == 3)
            return std::nullopt;
        pattern.lowest.numbers.at(pattern.stated++) = *number;
    }
    return pattern;
}

bool meetsBound(const ChartVersion& version, std::string_view comparison, const VersionPattern& bound) {
    const auto shares = [&](std::size_t count) {
        return std::equal(version.numbers.begin(), version.numbers.begin() + count, bound.lowest.numbers.begin());
    };
    const bool matches = bound.stated == 3 ? version == bound.lowest : shares(bound.stated);
    const bool isAtLeast = version >= bound.lowest;
    if (isAmong(comparison, {"", "="}))
        return matches;
    if (comparison == "!=")
        return !matches;
    if (isAmong(comparison, {">=", "=>"}))
        return isAtLeast;
    if (comparison == ">")
        return isAtLeast && !matches;
    if (comparison == "<")
        return !isAtLeast;
    if (isAmong(comparison, {"<=", "=<"}))
        return !isAtLeast || matches;
    if (isAmong(comparison, {"~", "~>"}))
        return isAtLeast && shares(std::min<std::size_t>(bound.stated, 2));
    const std::size_t firstNonZero = bound.lowest.numbers[0] ? 1 : bound.lowest.numbers[1] ? 2 : 3;
    return comparison == "^" && isAtLeast && shares(std::min(bound.stated, firstNonZero));
}

bool meetsAllBounds(const ChartVersion& version, std::string bounds) {
    std::ranges::replace(bounds, ',', ' ');
    std::vector<std::string> words = split(bounds, ' ');
    std::erase(words, "");
    if (words.size() == 3 && words[1] == "-")
        words = {">=" + words[0], "<=" + words[2]};
    bool allowsPrerelease = false;
    std::string comparison;
    for (const std::string& word : words) {
        const std::size_t start = word.find_first_not_of("<>=!~^");
        comparison += word.substr(0, start);
        if (start == word.npos)
            continue;
        const std::optional<VersionPattern> bound = parseVersionPattern(word.substr(start));
        if (!bound || !meetsBound(version, std::exchange(comparison, {}), *bound))
            return false;
        allowsPrerelease |= !bound->lowest.prerelease.empty();
    }
    return allowsPrerelease || version.prerelease.empty();
}

} // namespace

std::optional<ChartVersion> ChartVersion::parse(std::string_view text) {
    const std::optional<VersionPattern> pattern = parseVersionPattern(text);
    const bool isWhole = pattern && pattern->stated == 3 && text.find_first_of(" ,|/\\") == text.npos;
    return isWhole ? std::optional(pattern->lowest) : std::nullopt;
}

bool ChartVersion::isIn(std::string_view range) const {
    if (trim(range).empty())
        return prerelease.empty();
    return std::ranges::any_of(split(range, '|'), [&](const std::string& bounds) {
        return !trim(bounds).empty() && meetsAllBounds(*this, bounds);
    });
}

std::strong_ordering ChartVersion::operator<=>(const ChartVersion& other) const {
    if (numbers != other.numbers)
        return numbers <=> other.numbers;
    if (prerelease.empty() || other.prerelease.empty())
        return prerelease.empty() <=> other.prerelease.empty();
    const auto rank = [](const std::string& part) {
        const std::optional<std::int64_t> number = parseInteger(part);
        return std::tuple(!number, number.value_or(0), part);
    };
    return std::lexicographical_compare_three_way(
        prerelease.begin(), prerelease.end(), other.prerelease.begin(), other.prerelease.end(),
        [&](const std::string& one, const std::string& another) { return rank(one) <=> rank(another); });
}

} // namespace cutlist
