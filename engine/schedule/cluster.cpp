#include "schedule/cluster.h"

#include <algorithm>

namespace cutlist::schedule {

Id Cluster::addNode(const std::string& hostname, SetId labels, Id taints, Amounts free, Attachments attachments) {
    const Id id = nextId(m_nodes);
    m_nodes.push_back({{topology.addHost(hostname), labels, taints}, std::move(free), {}, std::move(attachments)});
    setPresent(id, true);
    return id;
}

void Cluster::dropLastNode() {
    m_nodes.pop_back();
    topology.dropLastHosts(1);
}

void Cluster::setPresent(Id node, bool present) {
    topology.countNode(m_nodes[node].site, present ? 1 : -1);
    m_nodes[node].present = present;
    if (present)
        refreshRoom(node);
    else
        m_rooms.set(node, {});
}

void Cluster::addPod(Id node, const Shape& shape) {
    Node& target = m_nodes[node];
    add(target.free, shape.requests, -1);
    target.ports.insert(target.ports.end(), shape.spec->hostPorts.begin(), shape.spec->hostPorts.end());
    target.attachments.count(shape.spec->attached, 1);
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
    refreshRoom(node);
}

void Cluster::refreshRoom(Id node) {
    const Amounts& free = m_nodes[node].free;
    m_rooms.set(node, free[podsSlot] > 0 ? Room{free[cpuSlot], free[memorySlot]} : Room{});
}

} // namespace cutlist::schedule
