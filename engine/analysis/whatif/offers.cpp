#include "analysis/whatif/offers.h"

#include "analysis/whatif/replay.h"
#include "model/device_handling.h"
#include "simulate/planner.h"

#include <algorithm>
#include <map>
#include <optional>

namespace cutlist::whatif {

namespace {

/// Tests terms against all types. A label has few values, so each is tested once.
class TypeSelector {
public:
    explicit TypeSelector(const std::vector<OfferedType>& types) : m_types(types) {}

    BitSet select(const RequirementSet& term) {
        BitSet selected(m_types.size());
        for (std::size_t type = 0; type < m_types.size(); ++type)
            selected.insert(type);
        for (const auto& [key, allowed] : term) {
            const Column& column = columnOf(key);
            for (const auto& [value, types] : column.byValue)
                if (!allowed.has(value))
                    selected -= types;
            for (const std::size_t type : column.others)
                if (selected.has(type) && !matches(m_types[type], key, allowed))
                    selected.erase(type);
        }
        return selected;
    }

private:
    struct Column {
        std::map<std::string_view, BitSet> byValue;
        std::vector<std::size_t> others; ///< Those with no one value.
    };

    const Column& columnOf(const std::string& key) {
        const auto [column, isNew] = m_columns.try_emplace(key);
        for (std::size_t type = 0; isNew && type < m_types.size(); ++type) {
            const Labels& labels = m_types[type].type->labels;
            if (const auto label = labels.find(key); label != labels.end())
                column->second.byValue.try_emplace(label->second, m_types.size()).first->second.insert(type);
            else
                column->second.others.push_back(type);
        }
        return column->second;
    }

    const std::vector<OfferedType>& m_types;
    std::map<std::string, Column> m_columns;
};

} // namespace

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
    TypeSelector selector(types());
    std::optional<BitSet> inPool;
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
        if (!inPool)
            inPool = selector.select(own);
        BitSet selected(types().size());
        for (const RequirementSet& term : terms)
            selected |= selector.select(term);
        if ((selected & *inPool) == *inPool)
            m_daemons.push_back(&daemon);
        else
            m_choosy.push_back({&daemon, std::move(selected)});
    }
    m_overhead = requestsOf(m_daemons);
}

Daemons Offers::daemonsOf(const OfferedType& type) const {
    Daemons daemons = m_daemons;
    for (const ChoosyDaemon& choosy : m_choosy)
        if (choosy.types.has(indexOf(type)))
            daemons.push_back(choosy.daemon);
    return daemons;
}

Resources Offers::daemonOverheadOf(const OfferedType& type) const {
    Resources overhead = m_overhead;
    for (const ChoosyDaemon& choosy : m_choosy)
        if (choosy.types.has(indexOf(type)))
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
