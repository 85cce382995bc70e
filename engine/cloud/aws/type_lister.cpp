#include "cloud/aws/type_lister.h"

#include "cloud/aws/class_rules.h"
#include "cloud/aws/keys.h"

#include <algorithm>
#include <iterator>

namespace cutlist::aws {
namespace {

constexpr const char* windowsBuildKey = "node.kubernetes.io/windows-build";
constexpr const char* reservationTypeKey = "karpenter.k8s.aws/capacity-reservation-type";
constexpr const char* interruptibleKey = "karpenter.k8s.aws/capacity-reservation-interruptible";

Requirement oneOf(std::string key, std::vector<std::string> values) {
    const Operator op = values.empty() ? Operator::DoesNotExist : Operator::In;
    return {std::move(key), op, std::move(values)};
}

constexpr const char* gpuPresentKey = "nvidia.com/gpu.present";

void addReservationLabels(Term& term, std::vector<std::string> ids) {
    using Values = std::vector<std::string>;
    term.push_back(oneOf(reservationTypeKey, ids.empty() ? Values{} : Values{"default"}));
    term.push_back(oneOf(interruptibleKey, ids.empty() ? Values{} : Values{"false"}));
    term.push_back(oneOf(keys.reservationId, std::move(ids)));
}

bool selects(const ReservationSelector& selector, const Reservation& reservation) {
    if (!selector.id.empty())
        return selector.id == reservation.id;
    return !selector.tags.empty() && std::ranges::all_of(selector.tags, [&](const auto& tag) {
        const auto found = reservation.tags.find(tag.first);
        return found != reservation.tags.end() && (tag.second == "*" || tag.second == found->second);
    });
}

const char* windowsBuildOf(AmiFamily family) {
    if (family == AmiFamily::Windows2019)
        return "10.0.17763";
    return family == AmiFamily::Windows2022 ? "10.0.20348" : "10.0.26100";
}

class TypeLister {
public:
    TypeLister(const Ec2& cloud, const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass)
        : m_cloud(cloud), m_catalog(catalog), m_scenario(scenario), m_nodeClass(nodeClass),
          m_zones(launchZonesOf(catalog, scenario, nodeClass)) {
        for (const Reservation& reservation : scenario.reservations)
            if (std::ranges::any_of(nodeClass.reservations, [&](const auto& one) { return selects(one, reservation); }))
                m_reservations.push_back(&reservation);
        std::ranges::sort(m_reservations, {}, &Reservation::id);

        m_typeKeys = {label::instanceType, label::arch, label::os, label::region, windowsBuildKey};
        std::ranges::move(cloud.typeKeys(catalog), std::inserter(m_typeKeys, m_typeKeys.end()));
        if (nodeClass.autoMode)
            m_typeKeys.insert(computeTypeKey);
        if (labelsGpuPresent())
            m_typeKeys.insert(gpuPresentKey);
    }

    TypeList list() {
        for (const LaunchZone& zone : m_zones)
            addMarkets(zone);
        m_list.types.reserve(m_catalog.types.size());
        for (const CatalogType& type : m_catalog.types) {
            InstanceTypePtr machine = machineOf(type);
            Term otherLabels = otherLabelsOf(type, machine->labels);
            OfferedType& offered = m_list.types.emplace_back(OfferedType{std::move(machine), std::move(otherLabels)});
            if (m_cloud.rules().classRulesOutTypes)
                offered.ruledOutBy = ruleAgainst(m_nodeClass, m_scenario.eks, type, offered);
            if (offered.ruledOutBy == ClassRule::None)
                offered.offerings = offeringsOf(type);
        }
        m_list.wellKnownKeys = m_typeKeys;
        m_list.wellKnownKeys.insert({label::nodePool, label::capacityType, label::zone, keys.zoneId, keys.reservationId,
                                     reservationTypeKey, interruptibleKey});
        for (const Requirement& open : m_cloud.openLabels())
            m_list.wellKnownKeys.insert(open.key);
        if (m_nodeClass.placementGroup)
            m_list.wellKnownKeys.insert({partitionKey, placementGroupKey});
        return std::move(m_list);
    }

private:
    /// The markets of one zone: `begin` is spot, the next is on-demand, and reservations follow.
    struct MarketRange {
        int begin = 0;
        int end = 0;
    };

    void addMarkets(const LaunchZone& zone) {
        const auto add = [&](CapacityType capacityType, const std::vector<std::string>& ids) {
            Term term{oneOf(label::zone, {zone.name}),
                      oneOf(label::capacityType, {std::string(toString(capacityType))}),
                      zone.id.empty() ? oneOf(keys.zoneId, {}) : oneOf(keys.zoneId, {zone.id})};
            addReservationLabels(term, ids);
            m_list.markets.push_back({zone.name, capacityType, ids.empty() ? "" : ids[0], std::move(term)});
        };
        const auto begin = static_cast<int>(m_list.markets.size());
        add(CapacityType::Spot, {});
        add(CapacityType::OnDemand, {});
        for (const Reservation* reservation : m_reservations)
            if (reservation->zone == zone.name)
                add(CapacityType::Reserved, {reservation->id});
        m_zoneMarkets.push_back({begin, static_cast<int>(m_list.markets.size())});
    }

    InstanceTypePtr machineOf(const CatalogType& type) const {
        auto machine = std::make_shared<InstanceType>();
        machine->name = type.name;
        Labels& labels = machine->labels = type.labels;
        labels[label::instanceType] = type.name;
        labels[label::region] = m_catalog.region;
        if (m_nodeClass.autoMode)
            labels[computeTypeKey] = "auto";
        if (labelsGpuPresent() && valueOf(labels, keys.gpuManufacturer) == "nvidia")
            labels[gpuPresentKey] = "true";
        if (!isWindows(m_nodeClass.amiFamily)) {
            labels.emplace(label::os, "linux");
        } else {
            labels[windowsBuildKey] = windowsBuildOf(m_nodeClass.amiFamily);
            if (valueOf(labels, label::arch) == "amd64")
                labels.emplace(label::os, "windows");
        }
        m_cloud.equip(*machine, type, m_nodeClass, m_scenario);
        m_cloud.readFacts(*machine);
        return machine;
    }

    bool labelsGpuPresent() const { return m_scenario.karpenter.rules.knowsGpuPresent && !m_nodeClass.autoMode; }

    /// What depends on the offering is always here, even with one value, so that no node takes it from its type.
    Term otherLabelsOf(const CatalogType& type, const Labels& labels) const {
        std::vector<std::string> zones, zoneIds, reservationIds, capacityTypes;
        for (const LaunchZone& zone : m_zones) {
            if (!type.inZone(zone.inCatalog))
                continue;
            zones.push_back(zone.name);
            if (!zone.id.empty())
                zoneIds.push_back(zone.id);
        }
        std::ranges::sort(zoneIds);
        for (const Reservation* reservation : m_reservations)
            if (reservation->instanceType == type.name)
                reservationIds.push_back(reservation->id);
        for (const auto& [sold, capacityType] : {std::pair{type.soldOnDemand, CapacityType::OnDemand},
                                                 {!reservationIds.empty(), CapacityType::Reserved},
                                                 {type.soldAsSpot, CapacityType::Spot}})
            if (sold)
                capacityTypes.emplace_back(toString(capacityType));

        Term term;
        term.reserve(m_typeKeys.size());
        term.push_back(oneOf(label::zone, std::move(zones)));
        term.push_back(oneOf(keys.zoneId, std::move(zoneIds)));
        term.push_back(oneOf(label::capacityType, std::move(capacityTypes)));
        addReservationLabels(term, std::move(reservationIds));
        std::ranges::move(m_cloud.openLabels(), std::back_inserter(term));
        if (m_nodeClass.placementGroup)
            std::ranges::move(placementLabelsOf(*m_nodeClass.placementGroup), std::back_inserter(term));
        for (const std::string& key : m_typeKeys)
            if (!labels.contains(key))
                term.push_back(oneOf(key, {}));
        return term;
    }

    std::vector<Offering> offeringsOf(const CatalogType& type) const {
        std::vector<Offering> offerings;
        for (std::size_t index = 0; index < m_zones.size(); ++index) {
            const ZonePrices* offered = type.inZone(m_zones[index].inCatalog);
            if (!offered)
                continue;
            const ZonePrices& prices = *offered;
            const auto [begin, end] = m_zoneMarkets[index];
            if (type.soldAsSpot && prices.spot)
                offerings.push_back({begin, *prices.spot, *prices.spot});
            if (type.soldOnDemand && prices.onDemand)
                offerings.push_back({begin + 1, *prices.onDemand, *prices.onDemand});
            const double listPrice = prices.onDemand.value_or(0);
            for (int market = begin + 2; market < end; ++market)
                if (isReservedFor(m_list.markets[market].reservationId, type))
                    offerings.push_back({market, reservedPriceOf(listPrice), listPrice});
        }
        return offerings;
    }

    bool isReservedFor(const std::string& id, const CatalogType& type) const {
        return (*std::ranges::lower_bound(m_reservations, id, {}, &Reservation::id))->instanceType == type.name;
    }

    const Ec2& m_cloud;
    const Catalog& m_catalog;
    const Scenario& m_scenario;
    const NodeClass& m_nodeClass;
    std::vector<LaunchZone> m_zones;
    std::vector<const Reservation*> m_reservations; ///< Those that the node class selects, by id.
    KeySet m_typeKeys;                              ///< Labels that a type has one value for, or none.
    std::vector<MarketRange> m_zoneMarkets;         ///< For each of the zones.
    TypeList m_list;
};

} // namespace

TypeList listTypesOf(const Ec2& cloud, const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass) {
    return TypeLister(cloud, catalog, scenario, nodeClass).list();
}

} // namespace cutlist::aws
