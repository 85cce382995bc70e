#include "core/text_diff.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::size_t mostSteps = 2000;

/// For each count of insertions among a number of steps, how far into the old sequence those steps can get.
using Frontier = std::vector<std::size_t>;

bool cameByInsertion(const Frontier& previous, std::size_t insertions) {
    return insertions == previous.size() || (insertions > 0 && previous[insertions - 1] > previous[insertions]);
}

std::vector<Difference> traceBack(const std::vector<Frontier>& frontiers, std::size_t insertions) {
    std::vector<Difference> differences;
    for (std::size_t steps = frontiers.size() - 1; steps-- > 0;) {
        const bool inserted = cameByInsertion(frontiers[steps], insertions);
        insertions -= inserted ? 1 : 0;
        const std::size_t inOld = frontiers[steps][insertions];
        const std::size_t inNew = inOld + 2 * insertions - steps;
        Difference step{inOld, inOld + (inserted ? 0 : 1), inNew, inNew + (inserted ? 1 : 0)};
        if (!differences.empty() && differences.back().oldBegin == step.oldEnd) {
            differences.back().oldBegin = step.oldBegin;
            differences.back().newBegin = step.newBegin;
        } else {
            differences.push_back(step);
        }
    }
    std::ranges::reverse(differences);
    return differences;
}

/// Each keeps its line break.
std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size()))
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    return lines;
}

void appendLines(std::string& out, char mark, const DiffSide& side, const std::vector<std::string_view>& lines,
                 std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin)
        out.append(1, mark)
            .append(side.quote(lines[begin]))
            .append(lines[begin].ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string hunkRange(std::size_t begin, std::size_t end) {
    return end - begin == 1 ? std::to_string(end) : fmt::format("{},{}", end == begin ? begin : begin + 1, end - begin);
}

} // namespace

// Myers' greedy algorithm.
std::vector<Difference> findDifferences(std::size_t oldCount, std::size_t newCount,
                                        const std::function<bool(std::size_t, std::size_t)>& same) {
    while (oldCount > 0 && newCount > 0 && same(oldCount - 1, newCount - 1)) {
        --oldCount;
        --newCount;
    }
    std::vector<Frontier> frontiers;
    for (std::size_t steps = 0; steps <= mostSteps; ++steps) {
        frontiers.emplace_back(steps + 1);
        for (std::size_t insertions = 0; insertions <= steps; ++insertions) {
            std::size_t inOld = 0;
            if (steps > 0) {
                const Frontier& previous = frontiers[steps - 1];
                inOld = cameByInsertion(previous, insertions) ? previous[insertions - 1] : previous[insertions] + 1;
            }
            std::size_t inNew = inOld + 2 * insertions - steps;
            while (inOld < oldCount && inNew < newCount && same(inOld, inNew)) {
                ++inOld;
                ++inNew;
            }
            frontiers[steps][insertions] = inOld;
            if (inOld == oldCount && inNew == newCount)
                return traceBack(frontiers, insertions);
        }
    }
    const std::size_t commonStart = frontiers[0][0];
    return {{commonStart, oldCount, commonStart, newCount}};
}

std::string unifiedDiff(const DiffSide& before, const DiffSide& after, std::size_t contextLines) {
    if (before.text == after.text)
        return {};
    const auto oldLines = linesOf(before.text);
    const auto newLines = linesOf(after.text);
    const auto differences =
        findDifferences(oldLines.size(), newLines.size(),
                        [&](std::size_t inOld, std::size_t inNew) { return oldLines[inOld] == newLines[inNew]; });
    const auto mayShow = [&](std::size_t begin, std::size_t end) {
        for (; begin < end; ++begin)
            if (before.quote(oldLines[begin]) != oldLines[begin])
                return false;
        return true;
    };

    std::string out = fmt::format("--- {}\n+++ {}\n", before.name, after.name);
    for (auto first = differences.begin(); first != differences.end();) {
        auto last = first;
        while (last + 1 != differences.end() && (last + 1)->oldBegin - last->oldEnd <= 2 * contextLines &&
               mayShow(last->oldEnd, (last + 1)->oldBegin))
            ++last;
        // Both sides get as much, since `patch` takes less on one side to mean the start or end of the file.
        std::size_t lead = 0;
        std::size_t tail = 0;
        for (std::size_t lines = 1; lines <= contextLines; ++lines) {
            const std::size_t above = std::min(lines, first->oldBegin);
            const std::size_t below = std::min(lines, oldLines.size() - last->oldEnd);
            if (!mayShow(first->oldBegin - above, first->oldBegin) || !mayShow(last->oldEnd, last->oldEnd + below))
                break;
            lead = above;
            tail = below;
        }
        const std::size_t skipped = before.leftOutAbove(first->oldBegin);
        out +=
            fmt::format("@@ -{} +{} @@\n", hunkRange(skipped + first->oldBegin - lead, skipped + last->oldEnd + tail),
                        hunkRange(skipped + first->newBegin - lead, skipped + last->newEnd + tail));
        std::size_t shown = first->oldBegin - lead;
        for (; first <= last; shown = first++->oldEnd) {
            appendLines(out, ' ', before, oldLines, shown, first->oldBegin);
            appendLines(out, '-', before, oldLines, first->oldBegin, first->oldEnd);
            appendLines(out, '+', after, newLines, first->newBegin, first->newEnd);
        }
        appendLines(out, ' ', before, oldLines, shown, shown + tail);
    }
    return out;
}

std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view nameBefore,
                        std::string_view nameAfter, std::size_t contextLines) {
    return unifiedDiff(DiffSide{before, nameBefore}, DiffSide{after, nameAfter}, contextLines);
}

} // namespace cutlist
