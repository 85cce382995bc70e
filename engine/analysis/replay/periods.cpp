#include "analysis/replay/replay_figures.h"
#include "core/span.h"
#include "core/wording.h"

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

Millis periodLengthFor(Millis span) {
    constexpr Millis mostPeriods = 14;
    constexpr std::array<Millis, 10> minutes{1, 5, 15, 30, 60, 120, 360, 1440, 10'080, 40'320};
    const auto* fitting =
        std::ranges::find_if(minutes, [&](Millis one) { return one * millisPerMinute * mostPeriods >= span; });
    return (fitting == minutes.end() ? minutes.back() : *fitting) * millisPerMinute;
}

void addNodeCounts(const ReplayLog& log, std::vector<Period>& periods) {
    std::map<Millis, std::int64_t> changes;
    for (const Period& period : periods)
        changes[period.from] = 0;
    for (const NodeLife& life : log.nodes) {
        ++changes[life.launchedAt];
        --changes[life.terminatedAt];
    }
    std::int64_t nodes = 0;
    auto change = changes.begin();
    for (Period& period : periods) {
        for (; change != changes.end() && change->first < period.until; ++change) {
            nodes += change->second;
            period.leastNodes = change->first == period.from ? nodes : std::min(period.leastNodes, nodes);
            period.mostNodes = std::max(period.mostNodes, nodes);
        }
    }
}

} // namespace

std::vector<Period> periodsOf(const ReplayLog& log, const ReplayBill& bill) {
    const Millis length = periodLengthFor(log.span);
    std::vector<Period> periods;
    for (Millis from = 0; from < log.span; from += length) {
        const Millis until = std::min(from + length, log.span);
        periods.push_back({from, until, bill.bill.split.other / hoursPerMonth * inHours(until - from)});
    }
    const auto periodAt = [&](Millis at) -> Period& {
        return periods[static_cast<std::size_t>(std::min(at, log.span - 1) / length)];
    };
    for (std::size_t index = 0; index < log.nodes.size(); ++index) {
        const NodeLife& life = log.nodes[index];
        const Millis end = std::min(life.terminatedAt, log.span);
        if (life.launchedAt >= log.span)
            continue;
        periodAt(life.launchedAt).launches += life.cause.kind == LaunchCause::Kind::Initial ? 0 : 1;
        if (end == life.launchedAt)
            periodAt(end).cost += bill.costOfNode(index);
        for (Millis at = life.launchedAt; at < end; at = periodAt(at).until)
            periodAt(at).cost += bill.costOfNode(index) * inHours(std::min(periodAt(at).until, end) - at) /
                                 inHours(end - life.launchedAt);
    }
    for (const PodLife& pod : log.pods) {
        Period& made = periodAt(pod.createdAt);
        if (!isPlaceholder(log, pod))
            made.longestWait = std::max(made.longestWait, waitOf(pod, log.span));
        if (pod.wasEvicted())
            ++periodAt(pod.endingAt).evictions;
    }
    addNodeCounts(log, periods);
    return periods;
}

} // namespace cutlist
