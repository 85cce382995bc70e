#include "simulate/reach.h"

#include <algorithm>
#include <limits>

namespace cutlist::simulate {

using namespace schedule;

namespace {

double cpuPerByte(const Room& request) {
    return request.memory == 0 ? std::numeric_limits<double>::infinity()
                               : static_cast<double>(request.cpu) / static_cast<double>(request.memory);
}

bool mayLaunchFor(const Cluster& cluster, const Pool& pool, const Shape& shape) {
    return !pool.spec().replicas && shape.tolerates(cluster.words, pool.taints(), false) &&
           std::ranges::any_of(shape.terms, [&](SetId term) { return mayMeet(cluster.words.rules, pool, term); });
}

Reach reachOf(Fleet& fleet, const FleetNode& node) {
    Cluster& cluster = fleet.cluster;
    Reach reach{.pools = std::vector<bool>(cluster.pools.size())};
    for (const Assigned& assigned : node.pods) {
        const Shape& shape = *fleet.pods[assigned.pod].shape;
        if (const Room request = cpuAndMemoryOf(shape.requests); request.cpu > 0 || request.memory > 0)
            reach.requests.push_back(request);
        for (Id pool = 0; pool < reach.pools.size(); ++pool)
            reach.pools[pool] = reach.pools[pool] || mayLaunchFor(cluster, cluster.pools[pool], shape);
        for (const Attempt& attempt : shape.attempts)
            for (const auto* uses : {&attempt.hostGroups, &attempt.labelGroups})
                for (const GroupUse& use : *uses)
                    reach.groups.push_back(use.group);
        reach.keepsSpot = reach.keepsSpot && keepsSpot(cluster, shape);
    }
    std::ranges::sort(reach.requests, {}, cpuPerByte);
    return reach;
}

} // namespace

bool keepsSpot(Cluster& cluster, const Shape& shape) {
    RuleTable& rules = cluster.words.rules;
    const KeyId key = rules.key(label::capacityType);
    const auto allowsSpot = [&](SetId set) {
        const RuleId rule = rules.find(set, key);
        return rule == noId || rules.allowed(rule).has(toString(CapacityType::Spot));
    };
    const auto choosesForIt = [&](const GroupUse& use) { return cluster.topology.keyOf(use.group) == key; };
    return std::ranges::all_of(shape.volumes, allowsSpot) &&
           std::ranges::all_of(shape.attempts, [&](const Attempt& attempt) {
               return allowsSpot(attempt.full) && std::ranges::none_of(attempt.labelGroups, choosesForIt);
           });
}

// Only a pool's lists of values count. Narrowed by NotIn, its other rules come to allow a missing label.
bool mayMeet(const RuleTable& rules, const Pool& pool, SetId wanted) {
    return std::ranges::all_of(rules.rules(wanted), [&](RuleId rule) {
        const RuleId own = rules.find(pool.rules(), rules.keyOf(rule));
        return own == noId || rules.allowed(own).complement || rules.allowed(own).isEmpty() ||
               rules.allowed(own).overlaps(rules.allowed(rule));
    });
}

void Reaches::update() {
    m_nodes.resize(m_fleet.nodes.size(), {noId});
    for (Id node = 0; node < m_nodes.size(); ++node) {
        // In a replay, another node may have taken its place.
        const Site& site = m_fleet.cluster.node(node).site;
        if (Id& likeness = m_nodes[node].likeness;
            likeness == noId || m_likenesses[likeness] != std::pair(site.labels, site.taints))
            likeness = m_likenesses.intern(std::pair(site.labels, site.taints));
    }
}

Reaches::Known& Reaches::current(Id id) {
    Known& known = m_nodes[id];
    if (const FleetNode& node = m_fleet.nodes[id]; known.revision != node.revision)
        known = {known.likeness, node.revision, reachOf(m_fleet, node)};
    return known;
}

bool Reaches::mayJoin(Id node, Id likeness) {
    std::vector<std::optional<bool>>& joins = current(node).joins;
    if (likeness >= joins.size())
        joins.resize(likeness + 1);
    if (!joins[likeness]) {
        Cluster& cluster = m_fleet.cluster;
        const SetId labels = m_likenesses[likeness].first;
        const auto suits = [&](const Attempt& attempt) {
            return cluster.words.rules.incompatibility(labels, attempt.full, Stage::Node) == noId;
        };
        joins[likeness] = std::ranges::any_of(m_fleet.nodes[node].pods, [&](const Assigned& assigned) {
            const Shape& shape = *m_fleet.pods[assigned.pod].shape;
            return shape.tolerates(cluster.words, m_likenesses[likeness].second, false) &&
                   std::ranges::any_of(shape.attempts, suits);
        });
    }
    return joins[likeness].value_or(true);
}

} // namespace cutlist::simulate
