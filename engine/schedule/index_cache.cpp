#include "schedule/index_cache.h"

#include "cloud/cloud.h"
#include "schedule/overlays.h"

#include <algorithm>

namespace cutlist::schedule {
namespace {

/// An index takes about 5 MB.
constexpr std::size_t indexesKept = 16;

} // namespace

IndexCache::Key IndexCache::keyOf(const Scenario& scenario, NodeClass nodeClass) {
    nodeClass.name.clear();
    nodeClass.origin = {};
    nodeClass.driftDigests.clear();
    nodeClass.pinned.clear();
    return {scenario.zones, scenario.reservations, scenario.karpenter, std::move(nodeClass), {}, {},
            scenario.eks,   scenario.cluster};
}

template <typename Build>
PoolTypes IndexCache::lookUp(Key key, Build build) {
    const std::scoped_lock lock(m_mutex);
    const auto known = std::ranges::find(m_recent, key, &std::pair<Key, PoolTypes>::first);
    if (known != m_recent.end())
        m_recent.splice(m_recent.begin(), m_recent, known);
    else
        m_recent.emplace_front(key, build(key));
    if (m_recent.size() > indexesKept)
        m_recent.pop_back();
    return m_recent.front().second;
}

std::shared_ptr<const TypeIndex> IndexCache::forNodeClass(const Scenario& scenario, const NodeClass& nodeClass) {
    const auto build = [&](const Key&) {
        return PoolTypes{std::make_shared<TypeIndex>(listTypes(m_catalog, scenario, nodeClass)), {}};
    };
    return lookUp(keyOf(scenario, nodeClass), build).index;
}

PoolTypes IndexCache::forPool(const Project& project, const NodePool& pool) {
    const NodeClass nodeClass = nodeClassOf(project, pool);
    const auto plain = forNodeClass(project.scenario, nodeClass);
    if (project.overlays.empty())
        return {plain, {}};

    Labels poolLabels = pool.labels;
    poolLabels[label::nodePool] = pool.name;
    Key key = keyOf(project.scenario, nodeClass);
    key.overlays = project.overlays;
    for (NodeOverlay& overlay : key.overlays) {
        overlay.origin = {};
        for (const Requirement& requirement : overlay.requirements)
            if (const auto asked = poolLabels.find(requirement.key); asked != poolLabels.end())
                key.poolLabels.insert(*asked);
    }
    return lookUp(std::move(key), [&](const Key& wanted) {
        OverlaidTypes overlaid = applyOverlays(*plain, wanted.overlays, wanted.poolLabels);
        return PoolTypes{std::make_shared<TypeIndex>(std::move(overlaid.list)), std::move(overlaid.dropped)};
    });
}

} // namespace cutlist::schedule
