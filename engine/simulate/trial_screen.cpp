#include "simulate/trial_screen.h"

#include <algorithm>

namespace cutlist::simulate {

using namespace schedule;

void TrialScreen::update() {
    m_fleet.supply->publish();
    m_reaches.update();
    m_bound.update();

    const std::uint64_t supply = m_fleet.supply->revision();
    Changes changes{.everything = std::exchange(m_supplyRevision, supply) != supply || hasBystanders()};
    m_seen.resize(m_fleet.nodes.size());
    for (Id node = 0; node < m_seen.size(); ++node)
        if (m_seen[node].revision != m_fleet.nodes[node].revision)
            notice(node, changes);
    for (Id node = 0; node < m_seen.size(); ++node)
        m_seen[node].failed = m_seen[node].failed && !touches(changes, node);
}

void TrialScreen::notice(Id id, Changes& changes) {
    const FleetNode& node = m_fleet.nodes[id];
    Seen now{node.revision, !node.removed};
    if (now.present)
        m_fleet.forEachShapeOn(node, [&](const Shape& shape) {
            now.countedIn.insert(now.countedIn.end(), shape.countedIn.begin(), shape.countedIn.end());
        });
    for (const Seen* seen : {&m_seen[id], &now}) {
        for (const Id group : seen->countedIn) {
            changes.groups.resize(std::max<std::size_t>(changes.groups.size(), group + 1));
            changes.groups[group] = true;
        }
    }

    const Id likeness = m_reaches.likenessOf(id);
    changes.likenesses.push_back(likeness);
    if (node.pool != noId)
        changes.pools.push_back(node.pool);
    if (now.present != m_seen[id].present) {
        m_present.resize(std::max<std::size_t>(m_present.size(), likeness + 1));
        m_present[likeness] += now.present ? 1 : -1;
        // The first or last node with some label makes or ends a topology domain, even for pods that cannot join it.
        changes.everything = changes.everything || m_present[likeness] == (now.present ? 1 : 0);
    }
    m_seen[id] = std::move(now);
}

bool TrialScreen::touches(const Changes& changes, Id node) {
    const Reach& reach = m_reaches.of(node);
    const auto near = [&](Id likeness) {
        return likeness == m_reaches.likenessOf(node) || m_reaches.mayJoin(node, likeness);
    };
    const auto recounted = [&](Id group) { return group < changes.groups.size() && changes.groups[group]; };
    return changes.everything || std::ranges::any_of(changes.pools, [&](Id pool) { return reach.pools[pool]; }) ||
           std::ranges::any_of(changes.likenesses, near) || std::ranges::any_of(reach.groups, recounted);
}

bool TrialScreen::mustFail(std::span<const Id> nodes) {
    return (nodes.size() == 1 && m_seen[nodes.front()].failed) || m_bound.rulesOut(nodes);
}

void TrialScreen::noteFailure(Id node) {
    m_seen[node].failed = !hasBystanders();
}

// Waiting pods and those of buffers join every trial, and no node's reach covers them.
bool TrialScreen::hasBystanders() const {
    return !m_fleet.waiting.empty() || !m_fleet.project.buffers.empty();
}

} // namespace cutlist::simulate
