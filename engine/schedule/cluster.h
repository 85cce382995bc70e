#pragma once

#include "schedule/attachments.h"
#include "schedule/pool.h"
#include "schedule/room_tree.h"
#include "schedule/topology.h"

namespace cutlist::schedule {

class DeviceLedger;
class NodeDevices;

/// What is left of a pool's limits.
struct Headroom {
    Amounts amounts; ///< In the order of NodePool::limits.
    std::int64_t nodes = 0;
};

/// A node that runs, or that an earlier round launched.
struct Node {
    Site site;
    Amounts free;
    std::vector<HostPort> ports;
    Attachments attachments;
    std::shared_ptr<NodeDevices> devices; ///< Null in a vacancy, or when the cluster has no ledger.
    bool present = false;
    bool shielded = false; ///< Within its consolidateAfter, for a trial that heeds that.
};

/// A DaemonSet that Karpenter keeps room for.
struct ReckonedDaemon {
    const Shape* shape = nullptr;
    std::size_t term = 0; ///< The first of its terms that the pools have left it.
};

/// All that a round decides by: the pools, the nodes so far, and topology counts.
class Cluster {
public:
    explicit Cluster(const std::vector<PodSpecPtr>& specs) : words(specs), topology(words) {}
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;

    /// Nodes are tried in the order added.
    Id addNode(const std::string& hostname, SetId labels, Id taints, Amounts free, Attachments attachments,
               std::shared_ptr<NodeDevices> claimable = {});
    /// Forgets the node that was added last, which must be hidden.
    void dropLastNode();
    /// Exchanges their places in the order.
    void swapNodes(Id first, Id second);
    void setShielded(Id node, bool shielded) { m_nodes[node].shielded = shielded; }
    /// Takes a node out, or puts it back. Its pods are counted apart, through `topology`.
    void setPresent(Id node, bool present);
    void addPod(Id node, const Shape& shape);
    void removePod(Id node, const Shape& shape);
    /// Frees what a round's pod took. Topology::endRound sees to its counts.
    void takeBackPod(Id node, const Shape& shape);

    const Node& node(Id id) const { return m_nodes[id]; }
    Id firstNodeWithRoom(Id from, Room wanted) const { return m_rooms.firstFit(from, wanted); }

    Vocabulary words;
    Topology topology;
    std::deque<Pool> pools;         ///< In the order tried.
    std::vector<Headroom> headroom; ///< For each of `pools`.
    std::map<std::string, std::int64_t, std::less<>> freeReservations;
    std::shared_ptr<DeviceLedger> devices; ///< Null when no pod has device claims.
    bool bestEffortMinValues = false;
    KarpenterRules release; ///< Those of the Karpenter that is planned for.
    std::vector<ReckonedDaemon> daemons;
    bool losesDaemonTerms = false; ///< Then daemon overhead depends on what is on sale.
    bool explainsRefusals = true;  ///< Without, a round is quicker, and its pods have no Refusals.

private:
    void refreshRoom(Id node);

    std::vector<Node> m_nodes;
    RoomTree m_rooms;
};

} // namespace cutlist::schedule
