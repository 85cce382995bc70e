#pragma once

#include "schedule/cluster.h"

namespace cutlist::simulate {

/// One type, in one zone, bought in one way.
struct OfferingKey {
    std::string instanceType;
    std::string zone;
    CapacityType capacityType = CapacityType::OnDemand;

    auto operator<=>(const OfferingKey&) const = default;
};

/// What EC2 will sell: the offerings, less outages, used-up reservations and vCPU quotas.
class Supply {
public:
    /// The cluster's pools must be in place.
    Supply(const Scenario& scenario, schedule::Cluster& cluster);

    /// Counts a node that starts (+1) or goes (-1).
    void charge(const PlannedNode& node, int change);
    bool withinQuota(const InstanceType& type, CapacityType capacityType) const;
    /// Tells the pools what is left. No claim may be open.
    void publish();
    /// Changes whenever `publish` has had anything to tell.
    std::uint64_t revision() const { return m_revision; }
    /// Whether a node that no pool launches is on sale, and within the quotas.
    bool canLaunch(const PlannedNode& node) const;
    /// Sells offerings out, from the next round on.
    void setUnavailable(const Unavailable& outage);
    /// Has Karpenter pass over an offering that EC2 reported short, or try it again (UnavailableOfferings).
    void setAvoided(const OfferingKey& offering, bool avoided);

private:
    const Scenario& m_scenario;
    schedule::Cluster& m_cluster;
    std::vector<Unavailable> m_outages;
    std::set<OfferingKey> m_avoided;
    std::vector<std::vector<BitSet>> m_onSale; ///< By pool, then market.
    std::vector<std::int64_t> m_quotaLeft;     ///< Millicores, for each of the scenario's quotas.
    std::uint64_t m_revision = 0;
    bool m_stale = true;
};

} // namespace cutlist::simulate
