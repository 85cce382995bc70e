#include "schedule/node_devices.h"

#include <algorithm>

namespace cutlist::schedule {

NodeDevices::NodeDevices(DeviceStock& stock, const std::vector<DeviceAllocation>& allocations)
    : m_stock(&stock), m_left(stock.untouched()) {
    for (const auto& [claim, results] : allocations) {
        Holding& holding = m_holdings.emplace_back(Holding{claim.get()});
        for (const DeviceAllocation::Result& result : results) {
            const DeviceRequest& request = claim->requests[result.request];
            holding.grants.push_back({0, &request, &request.choices[result.choice], result.device});
            stock.charge(m_left, holding.grants.back(), 1);
        }
    }
}

bool NodeDevices::holds(const DeviceClaim& shared) const {
    return shared.shared && std::ranges::find(m_holdings, &shared, &Holding::claim) != m_holdings.end();
}

std::optional<std::vector<Grant>> NodeDevices::offer(const PodDevices& pod) const {
    std::vector<bool> met;
    for (const DeviceClaimPtr& claim : pod.claims)
        met.push_back(holds(*claim));
    return m_stock->allocate(pod, met, m_left);
}

void NodeDevices::add(const PodDevices& pod, bool runsHere) {
    std::vector<bool> met;
    std::vector<std::size_t> places;
    for (const DeviceClaimPtr& claim : pod.claims) {
        const auto serves = [&](std::size_t place) {
            const Holding& holding = m_holdings[place];
            return claim->shared ? holding.claim == claim.get()
                                 : runsHere && holding.pods == 0 && !holding.claim->shared &&
                                       holding.claim->asksAs(*claim) && std::ranges::count(places, place) == 0;
        };
        std::size_t place = 0;
        while (place < m_holdings.size() && !serves(place))
            ++place;
        met.push_back(place < m_holdings.size());
        places.push_back(place);
    }
    const auto grants = m_stock->allocate(pod, met, m_left);
    if (!grants)
        return addUnmet(pod);
    for (std::size_t index = 0; index < pod.claims.size(); ++index) {
        Holding& holding = met[index] ? m_holdings[places[index]] : m_holdings.emplace_back();
        holding.claim = pod.claims[index].get();
        ++holding.pods;
        for (const Grant& grant : *grants)
            if (grant.claim == index)
                m_stock->charge(m_left, holding.grants.emplace_back(grant), 1);
    }
}

// Alike pods are not told apart, so the one that goes is the last to have come.
void NodeDevices::remove(const PodDevices& pod) {
    if (const auto waiting = std::ranges::find(m_unmet, &pod); waiting != m_unmet.end()) {
        m_unmet.erase(waiting);
        return;
    }
    for (const DeviceClaimPtr& claim : pod.claims) {
        const auto last = std::ranges::find(m_holdings.rbegin(), m_holdings.rend(), claim.get(), &Holding::claim);
        if (--last->pods > 0)
            continue;
        for (const Grant& grant : last->grants)
            m_stock->charge(m_left, grant, -1);
        m_holdings.erase(std::next(last).base());
    }
}

void NodeDevices::detachUnrequested() {
    const std::vector<Device>& devices = m_stock->set().devices;
    for (const Holding& holding : m_holdings)
        for (const Grant& grant : holding.grants)
            if (devices[grant.device].onRequest && devices[grant.device].foreseen)
                return;
    for (std::size_t device = 0; device < devices.size(); ++device)
        if (devices[device].onRequest)
            m_stock->withdraw(m_left, device);
}

} // namespace cutlist::schedule
