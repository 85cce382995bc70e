#pragma once

#include "schedule/cluster.h"
#include "schedule/node_devices.h"

#include <set>

namespace cutlist::schedule {

/// The devices of a plan's nodes, and those that its claims would have. A plan without device claims has no ledger.
class DeviceLedger {
public:
    /// What the pods of a claim have taken, on each type apart. Claims that have the same left share one.
    struct Prospect {
        SetId rule = noRules; ///< Confines the claim to `types`.
        BitSet types;         ///< Those on which all its pods have their devices.
        std::set<const DeviceClaim*> shared;
        std::vector<std::pair<DeviceStock*, DeviceBudgets>> left; ///< For each layout that some of those types have.
    };

    /// The cluster must have its pools.
    DeviceLedger(const Project& project, Cluster& cluster);

    /// A node's devices, for Cluster::addNode. `room` is what it has free before any pod comes.
    std::shared_ptr<NodeDevices> forRunningNode(const RunningNode& running, Id pool, const Amounts& room);
    std::shared_ptr<NodeDevices> forLaunchedNode(Id pool, Id type, const Amounts& room);
    /// Until this is called, a pod that is added is one that the input has on that node.
    void finishSetup() { m_settingUp = false; }
    /// Whether some running node has no ResourceSlice, and got the devices of its type.
    bool assumesRunningDevices() const { return m_assumed; }

    /// What the pod would be given on the node. Empty when it cannot have its devices there.
    std::optional<std::vector<Grant>> offer(const Node& node, const Shape& shape) const;
    void addPod(Node& node, const PodDevices& pod);
    /// Whether a node other than this one holds a shared claim of the pod. Hidden nodes do not count.
    bool heldElsewhere(const PodDevices& pod, const NodeDevices* node = nullptr) const;
    /// Whether pods of the node ask a device plugin for the kind of device that a grant gives.
    bool isAlsoOfPlugin(const Node& node, const Grant& grant) const;

    /// A claim's prospect with one more pod. `before` is noId for a claim that has no device claims yet.
    Id prospectWith(Id pool, Id before, const PodDevices& pod);
    const Prospect& prospect(Id id) const { return m_prospects[id]; }
    /// The types of the pool whose labels suit the rules.
    BitSet typesMeeting(Id pool, SetId rules);
    /// Why none of those has the pod's devices.
    Refusal whyNone(Id pool, SetId rules, const PodDevices& pod);

private:
    /// The types of a pool, sorted by the devices that Karpenter expects of them.
    struct OfPool {
        std::map<DeviceStock*, BitSet> types;
        Id untouched = noId;
        std::map<std::pair<decltype(Prospect::left), decltype(Prospect::shared)>, Id> prospects;
    };

    DeviceSet devicesOfType(Id pool, const InstanceType& type) const;
    DeviceStock& stockOf(DeviceSet set, DeviceStock::Allocator allocator);
    OfPool& layoutsOf(Id pool);
    /// The first pod seen that asks a new node for the same, though through other templates.
    const PodDevices& firstLike(const PodDevices& pod);
    Id prospectAfter(Id pool, const Prospect& before, const PodDevices& pod);

    const Project& m_project;
    Cluster& m_cluster;
    std::vector<NodeClass> m_classes; ///< For each pool.
    std::deque<DeviceStock> m_stocks;
    std::vector<std::pair<DeviceStock::Allocator, DeviceStock*>> m_typeStocks;
    std::map<std::pair<Id, Id>, DeviceStock*> m_launched; ///< By pool and type.
    /// The nodes that ever held a shared claim.
    std::unordered_map<const DeviceClaim*, std::set<std::shared_ptr<NodeDevices>>> m_homes;
    std::vector<OfPool> m_pools;
    std::deque<Prospect> m_prospects;
    std::map<std::pair<Id, const PodDevices*>, Id> m_next;
    std::unordered_map<const PodDevices*, const PodDevices*> m_firstLike;
    std::vector<const PodDevices*> m_unlike;
    bool m_settingUp = true;
    bool m_assumed = false;
};

} // namespace cutlist::schedule
