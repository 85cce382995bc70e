#include "simulate/buffers.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace cutlist::simulate {

using namespace schedule;

namespace {

/// In a queue, a spare pod has this number plus that of its buffer.
constexpr Id firstSparePod = Id{1} << 31;

std::int64_t podsOf(const Fleet& fleet, const CapacityBuffer& buffer) {
    return fleet.buffers.atPeak ? buffer.podsAtPeak : buffer.pods;
}

} // namespace

// Provisioner.GetPendingPods and byCPUAndMemoryDescending. They are the newest pods of all.
void addSparePods(const Fleet& fleet, std::vector<Queued>& queue) {
    for (Id index = 0; index < fleet.project.buffers.size(); ++index) {
        const CapacityBuffer& buffer = fleet.project.buffers[index];
        queue.insert(queue.end(), static_cast<std::size_t>(podsOf(fleet, buffer)),
                     {firstSparePod + index, &fleet.shapeOf(buffer.spec), firstSparePod + index});
    }
    std::vector<Queued*> ranked;
    ranked.reserve(queue.size());
    for (Queued& pod : queue)
        ranked.push_back(&pod);
    std::ranges::stable_sort(ranked, {}, [](const Queued* pod) {
        return std::tuple(-pod->shape->requests[cpuSlot], -pod->shape->requests[memorySlot], pod->rank);
    });
    for (Id rank = 0; rank < ranked.size(); ++rank)
        ranked[rank]->rank = rank;
}

RoundResult withSparePodsApart(RoundResult round) {
    const auto take = [&](Id pod, SparePod place) {
        place.buffer = pod - firstSparePod;
        if (pod >= firstSparePod)
            round.spare.push_back(std::move(place));
        return pod >= firstSparePod;
    };
    std::erase_if(round.onNodes, [&](const auto& each) { return take(each.second.pod, {.node = each.first}); });
    std::erase_if(round.unplaced, [&](const auto& each) { return take(each.first, {.refusals = each.second}); });
    for (Id claim = 0; claim < round.claims.size(); ++claim)
        std::erase_if(round.claims[claim].pods, [&](const Assigned& each) { return take(each.pod, {.claim = claim}); });
    return round;
}

// bufferPodCountsFromResults
void keepSpareRoom(Fleet& fleet, std::vector<SparePod> spare) {
    if (fleet.project.buffers.empty())
        return;
    std::vector<Id> held(fleet.nodes.size(), noId);
    for (const SparePod& pod : spare)
        if (pod.node != noId)
            held[pod.node] = std::min(held[pod.node], pod.buffer);
    for (Id node = 0; node < held.size(); ++node)
        if (std::exchange(fleet.nodes[node].buffer, held[node]) != held[node])
            fleet.touch(node);
    fleet.buffers.lastRound = std::move(spare);
}

std::vector<BufferRoom> bufferRoomsOf(const Fleet& fleet) {
    const std::vector<CapacityBuffer>& buffers = fleet.project.buffers;
    std::vector<BufferRoom> rooms(buffers.size());
    std::map<std::pair<Id, Id>, std::int64_t> counts;
    for (const SparePod& pod : fleet.buffers.lastRound) {
        if (pod.node != noId && !fleet.nodes[pod.node].removed) {
            ++counts[{pod.buffer, pod.node}];
        } else if (BufferRoom& room = rooms[pod.buffer]; room.unplaced++ == 0 && pod.refusals) {
            room.refusals = *pod.refusals;
        }
    }
    for (const auto& [place, count] : counts)
        rooms[place.first].nodes.emplace_back(fleet.nodes[place.second].planned.name, count);
    for (std::size_t index = 0; index < rooms.size(); ++index)
        rooms[index].buffer = static_cast<int>(index);
    return rooms;
}

} // namespace cutlist::simulate
