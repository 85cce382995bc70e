#include "cloud/type_lister.h"

#include "catalog/ec2_facts.h"
#include "catalog/sizing.h"
#include "cloud/aws/class_rules.h"
#include "cloud/aws/keys.h"
#include "cloud/aws/volumes.h"

#include <algorithm>
#include <iterator>

namespace cutlist {
namespace {

constexpr const char* windowsBuildKey = "node.kubernetes.io/windows-build";
constexpr const char* tenancyKey = "karpenter.k8s.aws/instance-tenancy";
constexpr const char* acceleratorMakerKey = "karpenter.k8s.aws/instance-accelerator-manufacturer";
constexpr const char* reservationTypeKey = "karpenter.k8s.aws/capacity-reservation-type";
constexpr const char* interruptibleKey = "karpenter.k8s.aws/capacity-reservation-interruptible";

Requirement oneOf(std::string key, std::vector<std::string> values) {
    const Operator op = values.empty() ? Operator::DoesNotExist : Operator::In;
    return {std::move(key), op, std::move(values)};
}

void addReservationLabels(Term& term, std::vector<std::string> ids) {
    using Values = std::vector<std::string>;
    term.push_back(oneOf(reservationTypeKey, ids.empty() ? Values{} : Values{"default"}));
    term.push_back(oneOf(interruptibleKey, ids.empty() ? Values{} : Values{"false"}));
    term.push_back(oneOf(label::reservationId, std::move(ids)));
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

bool isExotic(const InstanceType& type) {
    const auto has = [&](const char* name) { return type.capacity[name] > 0; };
    return valueOf(type.labels, label::size).find("metal") != std::string_view::npos || has(resource::nvidiaGpu) ||
           has(resource::amdGpu) || has(resource::neuron) || has(resource::neuronCore) || has(resource::gaudi) ||
           has(resource::xilinx);
}

class TypeLister {
public:
    TypeLister(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass)
        : m_catalog(catalog), m_scenario(scenario), m_nodeClass(nodeClass),
          m_zones(aws::launchZonesOf(catalog, scenario, nodeClass)) {
        for (const Reservation& reservation : scenario.reservations)
            if (std::ranges::any_of(nodeClass.reservations, [&](const auto& one) { return selects(one, reservation); }))
                m_reservations.push_back(&reservation);
        std::ranges::sort(m_reservations, {}, &Reservation::id);

        m_typeKeys = {label::instanceType, label::arch, label::os, label::region, windowsBuildKey};
        if (catalog.aws)
            std::ranges::move(ec2LabelKeys(), std::inserter(m_typeKeys, m_typeKeys.end()));
        else
            for (const CatalogType& type : catalog.types)
                for (const auto& [key, value] : type.labels)
                    m_typeKeys.insert(key);
        if (nodeClass.autoMode)
            m_typeKeys.insert(label::computeType);
    }

    TypeList list() {
        for (const aws::LaunchZone& zone : m_zones)
            addMarkets(zone);
        m_list.types.reserve(m_catalog.types.size());
        for (const CatalogType& type : m_catalog.types) {
            InstanceTypePtr machine = machineOf(type);
            Term otherLabels = otherLabelsOf(type, machine->labels);
            OfferedType& offered = m_list.types.emplace_back(OfferedType{std::move(machine), std::move(otherLabels)});
            if (m_catalog.aws)
                offered.ruledOutBy = aws::ruleAgainst(m_nodeClass, m_scenario.eks, type, offered);
            if (offered.ruledOutBy == ClassRule::None)
                offered.offerings = offeringsOf(type);
        }
        m_list.wellKnownKeys = m_typeKeys;
        m_list.wellKnownKeys.insert({label::nodePool, label::capacityType, label::zone, label::zoneId,
                                     label::reservationId, reservationTypeKey, interruptibleKey});
        if (m_catalog.aws)
            m_list.wellKnownKeys.insert(tenancyKey);
        if (m_nodeClass.placementGroup)
            m_list.wellKnownKeys.insert({aws::partitionKey, aws::placementGroupKey});
        return std::move(m_list);
    }

private:
    /// The markets of one zone: `begin` is spot, the next is on-demand, and reservations follow.
    struct MarketRange {
        int begin = 0;
        int end = 0;
    };

    void addMarkets(const aws::LaunchZone& zone) {
        const auto add = [&](CapacityType capacityType, const std::vector<std::string>& ids) {
            Term term{oneOf(label::zone, {zone.name}),
                      oneOf(label::capacityType, {std::string(toString(capacityType))}),
                      zone.id.empty() ? oneOf(label::zoneId, {}) : oneOf(label::zoneId, {zone.id})};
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
        machine->capacity = capacityOf(type, m_catalog.aws, m_nodeClass, m_scenario.karpenter);
        machine->allocatable = allocatableOf(type, m_catalog.aws, m_nodeClass, machine->capacity);
        Labels& labels = machine->labels = type.labels;
        labels[label::instanceType] = type.name;
        labels[label::region] = m_catalog.region;
        if (m_nodeClass.autoMode)
            labels[label::computeType] = "auto";
        if (!isWindows(m_nodeClass.amiFamily)) {
            labels.emplace(label::os, "linux");
        } else {
            labels[windowsBuildKey] = windowsBuildOf(m_nodeClass.amiFamily);
            if (valueOf(labels, label::arch) == "amd64")
                labels.emplace(label::os, "windows");
        }
        if (!m_catalog.aws)
            return machine;
        if (const std::int64_t devices = machine->capacity[resource::xilinx]; devices > 0)
            labels.insert({{label::acceleratorName, "u30"},
                           {acceleratorMakerKey, "xilinx"},
                           {label::acceleratorCount, std::to_string(devices)}});
        machine->exotic = isExotic(*machine);
        machine->quotaClass = quotaClassOf(type.name);
        if (m_scenario.eks.attachLimits)
            machine->attachLimits[m_nodeClass.autoMode ? aws::autoModeEbsDriver : aws::ebsDriver] =
                aws::attachLimitOf(type, m_nodeClass, std::max<std::int64_t>(std::ssize(m_nodeClass.interfaces), 1));
        return machine;
    }

    /// What depends on the offering is always here, even with one value, so that no node takes it from its type.
    Term otherLabelsOf(const CatalogType& type, const Labels& labels) const {
        std::vector<std::string> zones, zoneIds, reservationIds, capacityTypes;
        for (const aws::LaunchZone& zone : m_zones) {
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
        term.push_back(oneOf(label::zoneId, std::move(zoneIds)));
        term.push_back(oneOf(label::capacityType, std::move(capacityTypes)));
        addReservationLabels(term, std::move(reservationIds));
        if (m_catalog.aws)
            term.push_back(oneOf(tenancyKey, {"dedicated", "default"}));
        if (m_nodeClass.placementGroup)
            std::ranges::move(aws::placementLabelsOf(*m_nodeClass.placementGroup), std::back_inserter(term));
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

    const Catalog& m_catalog;
    const Scenario& m_scenario;
    const NodeClass& m_nodeClass;
    std::vector<aws::LaunchZone> m_zones;
    std::vector<const Reservation*> m_reservations; ///< Those that the node class selects, by id.
    KeySet m_typeKeys;                              ///< Labels that a type has one value for, or none.
    std::vector<MarketRange> m_zoneMarkets;         ///< For each of the zones.
    TypeList m_list;
};

} // namespace

TypeList listTypes(const Catalog& catalog, const Scenario& scenario, const NodeClass& nodeClass) {
    return TypeLister(catalog, scenario, nodeClass).list();
}

} // namespace cutlist
