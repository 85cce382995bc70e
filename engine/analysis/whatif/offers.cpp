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
    const KarpenterRules& rules = project.scenario.karpenter.rules;
    RequirementSet own(pool.allRequirements());
    if (rules.claimsAreInitialized)
        own.add(requirementsOf({{"karpenter.sh/registered", "true"}, {"karpenter.sh/initialized", "true"}}));
    std::vector<bool> inPool;
    for (const DaemonSet& daemon : project.daemonSets) {
        const PodSpec& pod = *daemon.spec;
        std::vector<RequirementSet> terms;
        for (int term = 0; term < std::max<std::ptrdiff_t>(std::ssize(pod.requiredTerms), 1); ++term)
            if (RequirementSet wanted(requiredBy(pod, term)); own.accepts(wanted, wellKnownKeys()))
                terms.push_back(std::move(wanted));
        if (terms.empty() || deviceHandlingOf(pod, project.scenario) == DeviceHandling::Ignored ||
            firstUntolerated(pod.tolerations, pool.taints, false))
            continue;
        if (!rules.daemonOverheadPerType || (pod.nodeSelector.empty() && pod.requiredTerms.empty())) {
            m_daemons.push_back(&daemon);
            continue;
        }
        for (std::size_t type = inPool.size(); type < types().size(); ++type)
            inPool.push_back(!mismatch(types()[type], own));
        addDaemon(daemon, terms, inPool);
    }
    m_overhead = requestsOf(m_daemons);
}

void Offers::addDaemon(const DaemonSet& daemon, const std::vector<RequirementSet>& terms,
                       const std::vector<bool>& inPool) {
    ChoosyDaemon choosy{&daemon};
    bool everywhere = true;
    for (const OfferedType& type : types()) {
        choosy.types.push_back(
            std::ranges::any_of(terms, [&](const RequirementSet& term) { return !mismatch(type, term); }));
        everywhere = everywhere && (choosy.types.back() || !inPool[indexOf(type)]);
    }
    if (everywhere)
        m_daemons.push_back(&daemon);
    else
        m_choosy.push_back(std::move(choosy));
}

Daemons Offers::daemonsOf(const OfferedType& type) const {
    Daemons daemons = m_daemons;
    for (const ChoosyDaemon& choosy : m_choosy)
        if (choosy.types[indexOf(type)])
            daemons.push_back(choosy.daemon);
    return daemons;
}

Resources Offers::daemonOverheadOf(const OfferedType& type) const {
    Resources overhead = m_overhead;
    for (const ChoosyDaemon& choosy : m_choosy)
        if (choosy.types[indexOf(type)])
            overhead.add(choosy.daemon->spec->requests);
    return overhead;
}

bool Offers::holds(const OfferedType& type, const Resources& pods) const {
    if (!pods.fitsIn(type.type->allocatable))
        return false;
    Resources total = daemonOverheadOf(type);
    total.add(pods);
    return total.fitsIn(type.type->allocatable);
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
