#include "simulate/group_growth.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

using namespace schedule;

/// The first attempt under which the node takes the pod, or noId.
Id attemptThatFits(Judge& judge, const Shape& shape, const Node& node) {
    for (Id step = 0; step < shape.attempts.size(); ++step) {
        judge.begin(shape, shape.attempts[step]);
        if (judge.ask(node) == Judge::Answer::Yes)
            return step;
    }
    return noId;
}

void bindWaiting(Fleet& fleet, Id node) {
    Judge judge(fleet.cluster);
    const Shape* refused = nullptr;
    std::erase_if(fleet.waiting, [&](const WaitingPod& waiting) {
        const Shape* shape = fleet.pods[waiting.pod].shape;
        const Id attempt = shape == refused ? noId : attemptThatFits(judge, *shape, fleet.cluster.node(node));
        if (attempt == noId)
            refused = shape;
        else
            fleet.bind(node, {waiting.pod, attempt, waiting.refusals});
        return attempt != noId;
    });
}

/// Tries the zones in turn, from the one that is next.
bool addNode(Fleet& fleet, const RangedGroup& group, std::int64_t size, std::int64_t lost) {
    for (std::size_t turn = 0; turn < group.blanks.size(); ++turn) {
        const std::size_t zone = (static_cast<std::size_t>(size) + turn) % group.blanks.size();
        const Id node = fleet.startGroupNode(group.node(size + lost + 1, zone));
        if (node == noId)
            continue;
        bindWaiting(fleet, node);
        if (!fleet.nodes[node].pods.empty())
            return true;
        fleet.forgetLastNode();
    }
    return false;
}

} // namespace

bool growRangedGroups(Fleet& fleet, const Control& control) {
    const std::vector<RangedGroup>& groups = fleet.project.rangedGroups;
    if (groups.empty())
        return false;
    const std::size_t before = fleet.waiting.size();
    // A new node's number skips those of nodes that an outage took, so that no two have one name.
    const auto lost =
        std::ranges::count_if(fleet.nodes, [](const FleetNode& node) { return node.removed && node.pool == noId; });
    std::ranges::stable_sort(fleet.waiting, {}, [&](const WaitingPod& each) { return fleet.pods[each.pod].rank; });
    for (std::size_t index = 0; index < groups.size(); ++index) {
        std::int64_t& size = fleet.groupSizes[index];
        for (; size < groups[index].most && !fleet.waiting.empty() && addNode(fleet, groups[index], size, lost); ++size)
            control.throwIfCancelled();
    }
    return fleet.waiting.size() < before;
}

} // namespace cutlist::simulate
