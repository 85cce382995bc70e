#include "analysis/whatif/offers.h"

#include "analysis/whatif/replay.h"
#include "model/device_handling.h"
#include "simulate/planner.h"

#include <algorithm>

namespace cutlist::whatif {

bool matches(const OfferedType& type, const std::string& key, const AllowedValues& allowed) {
    if (const auto label = type.type->labels.find(key); label != type.type->labels.end())
        return allowed.has(label->second);
    const auto other = std::ranges::find(type.otherLabels, key, &Requirement::key);
    if (other == type.otherLabels.end())
        return true;
    return other->values.empty()
               ? allowed.toleratesAbsence()
               : std::ranges::any_of(other->values, [&](const std::string& value) { return allowed.has(value); });
}

std::optional<std::string> mismatch(const OfferedType& type, const RequirementSet& requirements) {
    for (const auto& [key, allowed] : requirements)
        if (!matches(type, key, allowed))
            return key;
    return std::nullopt;
}

Offers::Offers(const Planner& planner, const Project& project, const NodePool& pool)
    : m_list(planner.types(project, pool)), m_unavailable(project.scenario.unavailable) {
    const RequirementSet own(pool.allRequirements());
    for (const DaemonSet& daemon : project.daemonSets) {
        const PodSpec& pod = *daemon.spec;
        bool runs = false;
        for (int term = 0; term < std::max<std::ptrdiff_t>(std::ssize(pod.requiredTerms), 1); ++term)
            runs = runs || own.accepts(RequirementSet(requiredBy(pod, term)), wellKnownKeys());
        if (runs && deviceHandlingOf(pod, project.scenario) != DeviceHandling::Ignored &&
            !firstUntolerated(pod.tolerations, pool.taints, false))
            m_daemons.push_back(&daemon);
    }
    m_overhead = requestsOf(m_daemons);
}

Offers::Markets Offers::marketsFor(const RequirementSet& requirements) const {
    Markets markets;
    for (const Market& market : m_list->markets)
        markets.push_back(requirements.overlaps(RequirementSet(market.requirements)));
    return markets;
}

bool Offers::isSoldOut(const OfferedType& type, const Offering& offering) const {
    const Market& market = marketOf(offering);
    return std::ranges::any_of(m_unavailable, [&](const Unavailable& entry) {
        return entry.matchesOffering(market.zone, market.capacityType, market.reservationId) &&
               entry.matchesType(*type.type);
    });
}

const Offering* Offers::cheapest(const OfferedType& type, const Markets& markets, CapacityType capacityType) const {
    const Offering* best = nullptr;
    for (const Offering& offering : type.offerings)
        if (markets[offering.market] && marketOf(offering).capacityType == capacityType &&
            (!best || offering.price < best->price) && !isSoldOut(type, offering))
            best = &offering;
    return best;
}

const Offering* Offers::preferred(const OfferedType& type, const Markets& markets) const {
    for (const CapacityType capacityType : {CapacityType::Reserved, CapacityType::Spot, CapacityType::OnDemand})
        if (const Offering* offering = cheapest(type, markets, capacityType))
            return offering;
    return nullptr;
}

} // namespace cutlist::whatif
