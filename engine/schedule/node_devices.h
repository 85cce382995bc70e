#pragma once

#include "schedule/device_stock.h"

namespace cutlist::schedule {

/// The devices of one node, and the claims that hold them.
class NodeDevices {
public:
    struct Holding {
        const DeviceClaim* claim = nullptr;
        std::vector<Grant> grants;
        int pods = 0; ///< With none, it is the cluster's own allocation, for a pod that the input may lack.
    };

    /// Those of a node's type. `room` is what the node has free before any pod comes.
    NodeDevices(DeviceStock& stock, std::vector<std::int64_t> room)
        : m_stock(&stock), m_left(stock.untouched()), m_room(std::move(room)) {}
    /// Those that a cluster has published, and the allocations that it has made.
    NodeDevices(DeviceStock& stock, const std::vector<DeviceAllocation>& allocations);

    const DeviceStock& stock() const { return *m_stock; }
    const std::vector<std::int64_t>& room() const { return m_room; }
    const std::vector<Holding>& holdings() const { return m_holdings; }
    /// One for each pod that is here without its devices.
    const std::vector<const PodDevices*>& unmet() const { return m_unmet; }
    bool holds(const DeviceClaim& shared) const;

    /// What one more such pod would be given. Empty when it cannot have its devices here.
    std::optional<std::vector<Grant>> offer(const PodDevices& pod) const;
    /// A pod that `runsHere` takes over the cluster's allocations for its claims.
    void add(const PodDevices& pod, bool runsHere);
    void addUnmet(const PodDevices& pod) { m_unmet.push_back(&pod); }
    void remove(const PodDevices& pod);
    /// Takes away the devices that are attached only on request, unless a pod holds one.
    void detachUnrequested();

    bool present = false; ///< As Node::present.

private:
    DeviceStock* m_stock;
    DeviceBudgets m_left;
    std::vector<std::int64_t> m_room;
    std::vector<Holding> m_holdings;
    std::vector<const PodDevices*> m_unmet;
};

} // namespace cutlist::schedule
