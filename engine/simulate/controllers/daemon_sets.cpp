#include "simulate/controllers/daemon_sets.h"

#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::simulate {

using namespace schedule;

MissingDaemons::MissingDaemons(Fleet& fleet) : m_fleet(fleet) {
    const std::vector<DaemonSet>& daemonSets = fleet.project.daemonSets;
    std::vector<std::size_t> stated;
    for (std::size_t index = 0; index < daemonSets.size(); ++index)
        // An add-on that is only assumed is most likely running, unseen.
        if (!daemonSets[index].origin.id.kind.empty())
            stated.push_back(index);
    std::ranges::stable_sort(stated, std::greater(),
                             [&](std::size_t index) { return daemonSets[index].spec->priority; });

    const auto nameOf = [](const FleetNode& node) -> const std::string& { return node.planned.name; };
    for (const RunningNode& running : fleet.project.nodes) {
        const auto id =
            static_cast<Id>(std::ranges::lower_bound(fleet.nodes, running.name, {}, nameOf) - fleet.nodes.begin());
        const Site site = fleet.cluster.node(id).site;
        for (const std::size_t index : stated)
            if (std::ranges::count(running.daemonPods, daemonSets[index].name, &Pod::daemonSet) == 0 &&
                fleet.shapeOf(daemonSets[index].spec)
                    .runsAsDaemonOn(fleet.cluster.words, site.labels, site.taints, Stage::Node))
                m_byNode[id].push_back(index);
    }
}

template <typename Refused>
void MissingDaemons::admit(Refused refused) {
    for (const auto& [id, missing] : m_byNode) {
        if (m_fleet.nodes[id].removed)
            continue;
        const Node& node = m_fleet.cluster.node(id);
        // The node's free room is short of what Karpenter keeps for these very pods.
        Amounts kept = m_fleet.cluster.words.amounts(m_fleet.nodes[id].planned.daemonRequests);
        for (const std::size_t index : missing) {
            const Shape& shape = m_fleet.shapeOf(m_fleet.project.daemonSets[index].spec);
            const auto fits = [&] {
                Amounts room = node.free;
                add(room, kept);
                for (std::int64_t& amount : room)
                    amount = std::max<std::int64_t>(amount, 0);
                return fitsIn(shape.requests, room.data()) && !portClash(shape.spec->hostPorts, node.ports);
            };
            if (fits() || refused(index, id, fits))
                add(kept, shape.requests, -1);
        }
    }
}

void MissingDaemons::preempt(Preemptor& preemptor) {
    admit([&](std::size_t index, Id node, const auto& fits) {
        const DaemonSet& daemonSet = m_fleet.project.daemonSets[index];
        return preemptor.makeRoom(node, *daemonSet.spec, daemonSet.name, fits);
    });
}

std::vector<PendingDaemon> MissingDaemons::finish() {
    std::map<std::size_t, std::vector<std::string>> nodes;
    admit([&](std::size_t index, Id node, const auto&) {
        nodes[index].push_back(m_fleet.nodes[node].planned.name);
        return false;
    });
    std::vector<PendingDaemon> pending;
    for (auto& [index, names] : nodes) {
        const DaemonSet& daemonSet = m_fleet.project.daemonSets[index];
        m_fleet.findings.push_back(
            {Severity::Warning, "daemon-pod-pending",
             fmt::format(
                 "DaemonSet {} finds no room on {}{}, and Karpenter launches no node for a DaemonSet", daemonSet.name,
                 names.size() > 1 ? sayCount(std::ssize(names), "running node") + ", such as " : "", names.front()),
             "give it a PriorityClass above the other pods', so that it evicts them, or replace the nodes",
             daemonSet.origin.location});
        pending.push_back({static_cast<int>(index), std::move(names)});
    }
    return pending;
}

} // namespace cutlist::simulate
