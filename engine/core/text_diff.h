#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cutlist {

/// Items [oldBegin, oldEnd) of one sequence give way to items [newBegin, newEnd) of another. Either may be empty.
struct Difference {
    std::size_t oldBegin = 0;
    std::size_t oldEnd = 0;
    std::size_t newBegin = 0;
    std::size_t newEnd = 0;
};

/// The fewest removals and insertions, in order. Past 2,000 of them, one difference covers all that changed.
std::vector<Difference> findDifferences(std::size_t oldCount, std::size_t newCount,
                                        const std::function<bool(std::size_t oldIndex, std::size_t newIndex)>& same);

struct DiffSide {
    std::string_view text;
    std::string_view name;
    /// What may be shown of a line, which is a view into `text`. A line that this alters is never context.
    std::function<std::string(std::string_view line)> quote = [](std::string_view line) { return std::string(line); };
    /// For an abridged text: the lines left out above a line, counted from 0. That of the side before counts for both.
    std::function<std::size_t(std::size_t line)> leftOutAbove = [](std::size_t) { return std::size_t{0}; };
};

std::string unifiedDiff(const DiffSide& before, const DiffSide& after, std::size_t contextLines = 3);
/// As `diff -u` writes it. Empty when the texts are equal.
std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view nameBefore,
                        std::string_view nameAfter, std::size_t contextLines = 3);

} // namespace cutlist
