#include "analysis/replay/happenings.h"
#include "analysis/replay/replay_figures.h"
#include "core/span.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

std::string objectBehind(const Blocker& blocker, const PlannedNode& node) {
    switch (blocker.reason) {
    case Blocker::Reason::DisruptionBudget:
        return "PodDisruptionBudget " + blocker.subject;
    case Blocker::Reason::PoolBudget:
    case Blocker::Reason::PoolOverLimit:
        return "NodePool " + (blocker.subject.empty() ? node.nodePool : blocker.subject);
    case Blocker::Reason::PodAnnotation:
    case Blocker::Reason::NoPlace:
        return blocker.subject;
    default:
        return "Node " + node.name;
    }
}

std::vector<RollBlocker> blockersOfRoll(const Timeline& timeline, const ReplayLog& log, int event) {
    struct Tally {
        RollBlocker blocker;
        std::set<int> nodes;
        Millis counted = 0; ///< Up to when.
    };
    std::vector<const Holdup*> holdups;
    for (const Holdup& holdup : log.holdups)
        if (const NodeLife& life = rowAt(log.nodes, holdup.node);
            life.driftedAt <= holdup.from && life.driftEvent == event)
            holdups.push_back(&holdup);
    std::ranges::stable_sort(holdups, {}, &Holdup::from);
    std::map<std::pair<Blocker::Reason, std::string>, Tally> tallies;
    for (const Holdup* holdup : holdups) {
        const std::string object = objectBehind(holdup->blocker, rowAt(log.nodes, holdup->node).node);
        Tally& tally = tallies
                           .try_emplace({holdup->blocker.reason, object},
                                        Tally{{holdup->blocker, object, sayHoldup(timeline, log, *holdup)}})
                           .first->second;
        const Millis until = std::min(holdup->until, log.span);
        tally.blocker.length += std::max<Millis>(until - std::max(holdup->from, tally.counted), 0);
        tally.counted = std::max(tally.counted, until);
        tally.blocker.lasts = tally.blocker.lasts || holdup->until >= log.span;
        tally.nodes.insert(holdup->node);
    }
    std::vector<RollBlocker> blockers;
    for (auto& [key, tally] : tallies)
        blockers.emplace_back(std::move(tally.blocker)).nodes = std::ssize(tally.nodes);
    std::ranges::stable_sort(blockers, {}, [](const RollBlocker& one) { return std::pair(!one.lasts, -one.length); });
    return blockers;
}

/// From the launch of its first replacement until it stops.
Millis overlapOf(const ReplayLog& log, const NodeLife& life) {
    if (life.command == noRow || life.endedBy != NodeLife::Ending::Drifted)
        return 0;
    Millis from = never;
    for (const int replacement : rowAt(log.commands, life.command).replacements)
        from = std::min(from, rowAt(log.nodes, replacement).launchedAt);
    return std::max<Millis>(std::min(life.terminatedAt, log.span) - from, 0);
}

} // namespace

std::vector<Roll> rollsOf(const Timeline& timeline, const ReplayLog& log, const ReplayBill& bill) {
    std::map<int, Roll> byEvent;
    for (std::size_t index = 0; index < log.nodes.size(); ++index) {
        const NodeLife& life = log.nodes[index];
        if (life.driftedAt >= log.span)
            continue;
        const auto [found, isNew] = byEvent.try_emplace(life.driftEvent);
        Roll& roll = found->second;
        if (isNew && life.driftEvent == noRow)
            roll = {"the input", life.drift, life.driftedAt, 0};
        else if (isNew)
            roll = {rowAt(timeline.events, life.driftEvent).label, life.drift,
                    rowAt(timeline.events, life.driftEvent).at, 0};
        roll.startedAt = std::min(roll.startedAt, life.driftedAt);
        roll.finishedAt = std::max(roll.finishedAt, life.terminatedAt);
        ++roll.nodes;
        roll.nodesLeft += life.terminatedAt == never ? 1 : 0;
        roll.extraCost += bill.bill.nodes[index].perHour * inHours(overlapOf(log, life));
    }
    for (const PodLife& pod : log.pods)
        if (pod.wasEvicted() && rowAt(log.nodes, pod.node).driftedAt <= pod.endingAt)
            ++byEvent[rowAt(log.nodes, pod.node).driftEvent].evictions;
    std::vector<Roll> rolls;
    for (auto& [event, roll] : byEvent) {
        roll.pricePerHourBefore = pricePerHourAt(log, bill, roll.startedAt);
        roll.pricePerHourAfter = pricePerHourAt(log, bill, std::min(roll.finishedAt, log.span - 1));
        roll.blockers = blockersOfRoll(timeline, log, event);
        rolls.push_back(std::move(roll));
    }
    return rolls;
}

} // namespace cutlist
