#include "simulate/supply.h"

#include "schedule/daemon_overhead.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

std::vector<BitSet> onSale(const schedule::TypeIndex& types, const std::vector<Unavailable>& outages) {
    const std::vector<Market>& markets = types.list().markets;
    std::vector<BitSet> offered;
    for (std::size_t market = 0; market < markets.size(); ++market)
        offered.push_back(types.offeredIn(market));
    for (const Unavailable& outage : outages) {
        BitSet out = types.all();
        out.keepIf([&](std::size_t type) { return outage.matchesType(types.type(type)); });
        for (std::size_t market = 0; market < markets.size(); ++market)
            if (outage.matchesOffering(markets[market].zone, markets[market].capacityType,
                                       markets[market].reservationId))
                offered[market] -= out;
    }
    return offered;
}

bool drawsOn(const Quota& quota, const InstanceType& type, CapacityType capacityType) {
    return capacityType == (quota.spot ? CapacityType::Spot : CapacityType::OnDemand) &&
           quota.quotaClass == type.quotaClass;
}

const InstanceType* findType(const schedule::Cluster& cluster, std::string_view name) {
    const Id type = cluster.pools.empty() ? noId : cluster.pools.front().types().find(name);
    return type == noId ? nullptr : &cluster.pools.front().types().type(type);
}

} // namespace

Supply::Supply(const Scenario& scenario, schedule::Cluster& cluster)
    : m_scenario(scenario), m_cluster(cluster), m_outages(scenario.unavailable) {
    for (const schedule::Pool& pool : cluster.pools)
        m_onSale.push_back(onSale(pool.types(), scenario.unavailable));
    for (const Reservation& reservation : scenario.reservations)
        cluster.freeReservations[reservation.id] = reservation.count;
    for (const Quota& quota : scenario.quotas) {
        std::int64_t left = std::min(quota.vcpus, std::int64_t{1} << 40) * 1000;
        // A reservation draws on the on-demand quota whether or not it is used.
        for (const Reservation& reservation : scenario.reservations)
            if (const InstanceType* type = findType(cluster, reservation.instanceType);
                type && drawsOn(quota, *type, CapacityType::OnDemand))
                left -= std::min(reservation.count, maxPods) * type->capacity[resource::cpu];
        m_quotaLeft.push_back(left);
    }
}

void Supply::charge(const PlannedNode& node, int change) {
    if (change == 0)
        return;
    if (const auto free = m_cluster.freeReservations.find(node.reservationId);
        free != m_cluster.freeReservations.end()) {
        free->second -= change;
        m_stale = true;
    }
    for (std::size_t quota = 0; quota < m_quotaLeft.size(); ++quota) {
        if (drawsOn(m_scenario.quotas[quota], *node.type, node.capacityType)) {
            m_quotaLeft[quota] -= change * node.type->capacity[resource::cpu];
            m_stale = true;
        }
    }
}

bool Supply::canLaunch(const PlannedNode& node) const {
    const auto hits = [&](const Unavailable& outage) {
        return outage.matchesType(*node.type) &&
               outage.matchesOffering(node.zone, node.capacityType, node.reservationId);
    };
    return withinQuota(*node.type, node.capacityType) && std::ranges::none_of(m_outages, hits) &&
           !m_avoided.contains({node.type->name, node.zone, node.capacityType});
}

void Supply::setUnavailable(const Unavailable& outage) {
    m_outages.push_back(outage);
    for (std::size_t pool = 0; pool < m_onSale.size(); ++pool) {
        const std::vector<BitSet> left = onSale(m_cluster.pools[pool].types(), {outage});
        for (std::size_t market = 0; market < left.size(); ++market)
            m_onSale[pool][market] &= left[market];
    }
    m_stale = true;
}

void Supply::setAvoided(const OfferingKey& offering, bool avoided) {
    if (avoided)
        m_avoided.insert(offering);
    else
        m_avoided.erase(offering);
    m_stale = true;
}

bool Supply::withinQuota(const InstanceType& type, CapacityType capacityType) const {
    for (std::size_t quota = 0; quota < m_quotaLeft.size(); ++quota)
        if (drawsOn(m_scenario.quotas[quota], type, capacityType) && type.capacity[resource::cpu] > m_quotaLeft[quota])
            return false;
    return true;
}

void Supply::publish() {
    if (!std::exchange(m_stale, false))
        return;
    ++m_revision;
    for (std::size_t index = 0; index < m_onSale.size(); ++index) {
        schedule::Pool& pool = m_cluster.pools[index];
        const schedule::TypeIndex& types = pool.types();
        std::vector<BitSet> offered = m_onSale[index];
        std::vector<BitSet> pastQuota(offered.size(), BitSet(types.size()));
        for (std::size_t market = 0; market < offered.size(); ++market) {
            const Market& way = types.list().markets[market];
            if (way.capacityType == CapacityType::Reserved && m_cluster.freeReservations[way.reservationId] <= 0)
                offered[market].clear();
            for (const OfferingKey& avoided : m_avoided)
                if (avoided.capacityType == way.capacityType && avoided.zone == way.zone)
                    if (const Id type = types.find(avoided.instanceType); type != noId)
                        offered[market].erase(type);
            if (m_quotaLeft.empty())
                continue;
            pastQuota[market] = offered[market];
            pastQuota[market].keepIf(
                [&](std::size_t type) { return !withinQuota(types.type(type), way.capacityType); });
        }
        pool.setAvailable(std::move(offered), std::move(pastQuota));
    }
    if (m_cluster.losesDaemonTerms)
        schedule::reckonDaemons(m_cluster);
}

} // namespace cutlist::simulate
