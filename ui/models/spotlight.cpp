#include "models/spotlight.h"

namespace cutlist::ui {

Spotlight Spotlight::onWorkload(const Snapshot& snapshot, const std::string& name) {
    Spotlight light;
    const Workload* workload = snapshot.project.findWorkload(name);
    if (!workload)
        return light;
    light.m_workload = static_cast<int>(workload - snapshot.project.workloads.data());
    for (const PlannedNode& node : snapshot.plan.nodes) {
        Share& share = light.m_nodes.emplace_back();
        for (const Placement& pods : node.pods)
            if (pods.workload == light.m_workload) {
                share.lit = true;
                share.requests.add(pods.spec->requests, pods.count);
            }
    }
    return light;
}

bool Spotlight::lights(int node) const {
    return m_nodes.empty() || m_nodes[static_cast<std::size_t>(node)].lit;
}

bool Spotlight::lights(const FleetItem& item) const {
    return m_nodes.empty() || shareOf(item).lit;
}

double Spotlight::litAmount(const FleetItem& item, const std::string& resource) const {
    if (m_nodes.empty())
        return 0;
    return static_cast<double>(shareOf(item).requests[resource]) / static_cast<double>(item.group.nodes.size());
}

const Spotlight::Share& Spotlight::shareOf(const FleetItem& item) const {
    if (item.group.nodes.size() == 1)
        return m_nodes[static_cast<std::size_t>(item.firstNode())];
    const auto [sum, isNew] = m_sums.try_emplace(&item);
    if (isNew)
        for (const int node : item.group.nodes) {
            sum->second.lit |= m_nodes[static_cast<std::size_t>(node)].lit;
            sum->second.requests.add(m_nodes[static_cast<std::size_t>(node)].requests);
        }
    return sum->second;
}

} // namespace cutlist::ui
