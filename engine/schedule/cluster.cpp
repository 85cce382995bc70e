#include "schedule/cluster.h"

#include "schedule/device_ledger.h"

#include <algorithm>

namespace cutlist::schedule {

Id Cluster::addNode(const std::string& hostname, SetId labels, Id taints, Amounts free, Attachments attachments,
                    std::shared_ptr<NodeDevices> claimable) {
    const Id id = nextId(m_nodes);
    m_nodes.push_back({{topology.addHost(hostname), labels, taints},
                       std::move(free),
                       {},
                       std::move(attachments),
                       std::move(claimable)});
    setPresent(id, true);
    return id;
}

void Cluster::dropLastNode() {
    m_nodes.pop_back();
    topology.dropLastHosts(1);
}

void Cluster::swapNodes(Id first, Id second) {
    if (first == second)
        return;
    std::swap(m_nodes[first], m_nodes[second]);
    // The last host stays that of the last node.
    std::swap(m_nodes[first].site.host, m_nodes[second].site.host);
    topology.swapHosts(m_nodes[first].site.host, m_nodes[second].site.host);
    refreshRoom(first);
    refreshRoom(second);
}

void Cluster::setPresent(Id node, bool present) {
    topology.countNode(m_nodes[node].site, present ? 1 : -1);
    m_nodes[node].present = present;
    if (m_nodes[node].devices)
        m_nodes[node].devices->present = present;
    refreshRoom(node);
}

void Cluster::addPod(Id node, const Shape& shape) {
    Node& target = m_nodes[node];
    add(target.free, shape.requests, -1);
    target.ports.insert(target.ports.end(), shape.spec->hostPorts.begin(), shape.spec->hostPorts.end());
    target.attachments.count(shape.spec->attached, 1);
    if (shape.spec->devices)
        devices->addPod(target, *shape.spec->devices);
    topology.announce(shape);
    topology.countPod(shape, target.site, 1);
    refreshRoom(node);
}

void Cluster::removePod(Id node, const Shape& shape) {
    topology.countPod(shape, m_nodes[node].site, -1);
    takeBackPod(node, shape);
}

void Cluster::takeBackPod(Id node, const Shape& shape) {
    Node& target = m_nodes[node];
    add(target.free, shape.requests);
    for (const HostPort& port : shape.spec->hostPorts)
        target.ports.erase(std::ranges::find(target.ports, port));
    target.attachments.count(shape.spec->attached, -1);
    if (shape.spec->devices)
        target.devices->remove(*shape.spec->devices);
    refreshRoom(node);
}

void Cluster::refreshRoom(Id node) {
    const Amounts& free = m_nodes[node].free;
    m_rooms.set(node, m_nodes[node].present && free[podsSlot] > 0 ? Room{free[cpuSlot], free[memorySlot]} : Room{});
}

} // namespace cutlist::schedule
