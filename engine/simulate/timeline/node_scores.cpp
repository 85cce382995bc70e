#include "simulate/timeline/node_picker.h"

#include <algorithm>
#include <cmath>

// Each part gives a feasible node 0 to 100, in integers, times its weight.
namespace cutlist::simulate {

using namespace schedule;

// NodeResourcesFit and NodeResourcesBalancedAllocation
void NodePicker::scoreResources(int form) {
    const Shape& shape = *m_cluster.forms[form].shape;
    const Room wanted{shape.requests[cpuSlot], shape.requests[memorySlot]};
    const Room unstated = unstatedOf(shape);
    const bool packs = m_cluster.timeline.mostAllocated;
    const auto scoreOf = [&](std::int64_t left, std::int64_t all) {
        left = std::max<std::int64_t>(left, 0);
        return all <= 0 ? 0 : (packs ? all - left : left) * 100 / all;
    };
    const auto shareOf = [](std::int64_t left, std::int64_t all) {
        return std::min(static_cast<double>(all - left) / static_cast<double>(std::max<std::int64_t>(all, 1)), 1.0);
    };
    for (std::size_t at = 0; at < m_feasible.size(); ++at) {
        const LiveNode& node = m_cluster.nodes[m_feasible[at]];
        const Amounts& free = m_cluster.inRound(m_feasible[at]).free;
        const Room left{free[cpuSlot] - wanted.cpu, free[memorySlot] - wanted.memory};
        m_scores[at] += (scoreOf(left.cpu - node.unstated.cpu - unstated.cpu, node.allocatable.cpu) +
                         scoreOf(left.memory - node.unstated.memory - unstated.memory, node.allocatable.memory)) /
                        2;
        if (wanted.cpu > 0 || wanted.memory > 0)
            m_scores[at] += static_cast<std::int64_t>(
                100 *
                (1 - std::abs(shareOf(left.cpu, node.allocatable.cpu) - shareOf(left.memory, node.allocatable.memory)) /
                         2));
    }
}

// TaintToleration and NodeAffinity
void NodePicker::scorePreferences(int form) {
    int mostTaints = 0;
    int mostPreferred = 0;
    for (const int node : m_feasible) {
        const Suitability& suitability = suitabilityOf(form, node);
        mostTaints = std::max(mostTaints, suitability.softTaints);
        mostPreferred = std::max(mostPreferred, suitability.preference);
    }
    for (std::size_t at = 0; at < m_feasible.size() && (mostTaints > 0 || mostPreferred > 0); ++at) {
        const Suitability& suitability = suitabilityOf(form, m_feasible[at]);
        m_scores[at] += 3 * (100 - 100 * suitability.softTaints / std::max(mostTaints, 1)) +
                        2 * (100 * suitability.preference / std::max(mostPreferred, 1));
    }
}

// PodTopologySpread. A node that lacks a key of the pod's own constraints scores 0.
void NodePicker::scoreSpread(int form) {
    constexpr double ignored = -1;
    const Relations& relations = relationsOf(form);
    if (relations.softSpreads.empty())
        return;
    const auto hasKeys = [&](int node) {
        return relations.spreadsByDefault ||
               std::ranges::all_of(relations.softSpreads, [&](const Relations::Spread& each) {
                   return domainOf(node, each.pods.key) != noRow;
               });
    };
    m_raw.clear();
    for (const int node : m_feasible)
        m_raw.push_back(hasKeys(node) ? 0 : ignored);
    for (const Relations::Spread& spread : relations.softSpreads) {
        take(m_census, spread.pods, false,
             [&](int node) { return hasKeys(node) && countsForSpread(form, spread, node); });
        int domains = 0;
        m_seen.assign(m_cluster.fleet().nodes.size() + 1, false);
        for (std::size_t at = 0; at < m_feasible.size(); ++at) {
            const auto domain = static_cast<std::size_t>(domainOf(m_feasible[at], spread.pods.key) + 1);
            if (domain >= m_seen.size())
                m_seen.resize(domain + 1);
            if (m_raw[at] != ignored && !m_seen[domain]) {
                m_seen[domain] = true;
                ++domains;
            }
        }
        const double weight = std::log(domains + 2);
        for (std::size_t at = 0; at < m_feasible.size(); ++at)
            if (m_raw[at] != ignored && domainOf(m_feasible[at], spread.pods.key) != noRow)
                m_raw[at] += countOf(m_census, m_feasible[at], spread.pods.key) * weight + spread.rule.maxSkew - 1;
    }
    std::int64_t least = std::numeric_limits<int>::max();
    std::int64_t most = 0;
    for (double& raw : m_raw) {
        if (raw != ignored) {
            raw = std::round(raw);
            least = std::min(least, static_cast<std::int64_t>(raw));
            most = std::max(most, static_cast<std::int64_t>(raw));
        }
    }
    for (std::size_t at = 0; at < m_feasible.size(); ++at)
        if (m_raw[at] != ignored)
            m_scores[at] += 2 * (most == 0 ? 100 : 100 * (most + least - static_cast<std::int64_t>(m_raw[at])) / most);
}

// InterPodAffinity
void NodePicker::scoreCompany(int form) {
    const Relations& relations = relationsOf(form);
    if (relations.preferred.empty())
        return;
    m_raw.assign(m_feasible.size(), 0);
    for (const auto& [pods, weight] : relations.preferred) {
        take(m_census, pods, true, [](int) { return true; });
        for (std::size_t at = 0; at < m_feasible.size() && m_census.total > 0; ++at)
            m_raw[at] += weight * countOf(m_census, m_feasible[at], pods.key);
    }
    const auto [least, most] = std::ranges::minmax(m_raw);
    for (std::size_t at = 0; at < m_feasible.size() && most > least; ++at)
        m_scores[at] += 2 * static_cast<std::int64_t>(100 * ((m_raw[at] - least) / (most - least)));
}

} // namespace cutlist::simulate
