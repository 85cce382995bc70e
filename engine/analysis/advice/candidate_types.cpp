#include "analysis/advice/candidate_types.h"

#include "analysis/whatif/widening.h"
#include "catalog/accelerators.h"
#include "core/text.h"
#include "model/karpenter_rules.h"

#include <algorithm>
#include <limits>

namespace cutlist::advice {
namespace {

/// Older generations lack the Nitro system, and are not worth moving to.
constexpr std::int64_t oldestGeneration = 5;
constexpr std::int64_t oldestBurstableGeneration = 3;

double estimateOf(const InstanceType& type, double price, const Resources& demand, const Resources& overhead) {
    double nodes = 1;
    for (const auto& [name, amount] : demand) {
        const std::int64_t room = type.allocatable[name] - overhead[name];
        if (amount > 0 && room <= 0)
            return std::numeric_limits<double>::infinity();
        if (amount > 0)
            nodes = std::max(nodes, static_cast<double>(amount) / static_cast<double>(room));
    }
    return nodes * price;
}

/// Whether a type that the pool lacks is of a kind with those that it runs.
bool isAlike(const CandidateType& candidate, const PoolUse& use, Risks opened) {
    const InstanceType& type = *candidate.type;
    if (candidate.strange || !use.demand.contains(candidate.group))
        return false;
    if (!candidate.group.empty())
        return true;
    if (type.burstable)
        return opened.has(Risk::Burstable) && type.generation >= oldestBurstableGeneration;
    return use.ordinary && type.ordinary && type.generation >= oldestGeneration;
}

bool isWithin(const CandidateType& type, const TypeLimits& limits) {
    const auto between = [](std::int64_t amount, std::int64_t least, std::int64_t most) {
        return amount >= least && (most == 0 || amount <= most);
    };
    return between(type.vcpus, limits.leastVcpus, limits.mostVcpus) &&
           between(type.memoryMib, 0, limits.mostMemoryMib) &&
           (type.gpus == 0 || between(type.gpus, limits.leastGpus, limits.mostGpus));
}

std::ptrdiff_t countSpot(const Selection& types) {
    return std::ranges::count_if(types, &CandidateType::spot);
}

} // namespace

std::vector<std::string> familyKeys(Risks opened, const LabelKeys& keys) {
    std::vector<std::string> names{keys.family, keys.category, keys.generation};
    if (opened.has(Risk::OtherGpu))
        names.emplace_back(keys.gpuName);
    return names;
}

Labels openings(Risks opened) {
    Labels labels;
    if (opened.has(Risk::Spot))
        labels[label::capacityType] = toString(CapacityType::Spot);
    if (opened.has(Risk::Arm64))
        labels[label::arch] = "arm64";
    return labels;
}

PoolUse useOf(const Plan& plan, const NodePool& pool, const Resources& daemonOverhead) {
    PoolUse use;
    std::set<const PodSpec*> seen;
    for (const PlannedNode& node : plan.nodes) {
        if (node.nodePool != pool.name)
            continue;
        use.demand[node.type->accelerator().name].add(node.podRequests);
        use.architectures.emplace(valueOf(node.type->labels, label::arch));
        use.burstable |= node.type->burstable;
        use.ordinary |= node.type->ordinary || node.type->burstable;
        for (const Placement& pods : node.pods) {
            if (!seen.insert(pods.spec.get()).second)
                continue;
            Resources shape = daemonOverhead;
            shape.add(pods.spec->requests);
            if (std::ranges::any_of(use.shapes, [&](const Resources& other) { return shape.fitsIn(other); }))
                continue;
            std::erase_if(use.shapes, [&](const Resources& other) { return other.fitsIn(shape); });
            use.shapes.push_back(std::move(shape));
        }
    }
    return use;
}

CandidateTypes::CandidateTypes(const whatif::Offers& offers, const NodePool& pool, const PoolUse& use, Risks opened)
    : m_cloud(&cloudOf(pool)) {
    Term requirements = pool.allRequirements();
    for (const auto& [key, value] : openings(opened)) {
        const Term widened = whatif::widenedFor(requirements, key, value);
        std::erase_if(requirements, [name = key](const Requirement& each) { return each.key == name; });
        requirements.insert(requirements.end(), widened.begin(), widened.end());
    }
    const RequirementSet own(requirements);
    // A family that is named to be left out stays out.
    const std::vector<std::string> keys = familyKeys(opened, m_cloud->keys());
    std::erase_if(requirements, [&](const Requirement& each) {
        return each.op != Operator::NotIn && std::ranges::count(keys, each.key) > 0;
    });
    const RequirementSet firm(requirements);
    const whatif::Offers::Markets markets = offers.marketsFor(own);
    const auto firstModel = use.demand.upper_bound("");

    const char* localDiskKey = m_cloud->keys().localDisk;
    bool allHaveDisks = true;
    for (const OfferedType& offered : offers.types()) {
        const Offering* offering = whatif::mismatch(offered, firm) ? nullptr : offers.preferred(offered, markets);
        if (!offering)
            continue;
        const InstanceType& type = *offered.type;
        const std::string_view arch = valueOf(type.labels, label::arch);
        CandidateType candidate{.type = &type,
                                .family = type.family,
                                .category = type.category,
                                .group = type.accelerator().name,
                                .vcpus = type.vcpus,
                                .memoryMib = type.memoryMib,
                                .gpus = type.gpu.count,
                                .spot = offers.cheapest(offered, markets, CapacityType::Spot) != nullptr,
                                .inPool = !whatif::mismatch(offered, own)};
        const bool newArch = !use.architectures.contains(arch) && !opened.has(Risk::Arm64);
        candidate.strange =
            (newArch && arch != "amd64") || (type.burstable && !use.burstable && !opened.has(Risk::Burstable));
        if (opened.has(Risk::OtherGpu) && candidate.gpus > 0 && firstModel != use.demand.end())
            candidate.group = firstModel->first;
        if (!candidate.inPool && (newArch || !isAlike(candidate, use, opened)))
            continue;
        const auto demand = use.demand.find(candidate.group);
        candidate.estimate = demand == use.demand.end()
                                 ? std::numeric_limits<double>::infinity()
                                 : estimateOf(type, offering->price, demand->second, offers.daemonOverheadOf(offered));
        if (candidate.inPool) {
            allHaveDisks = allHaveDisks && type.labels.contains(localDiskKey);
            m_leastTypes += 1;
            m_leastSpotTypes += candidate.spot ? 1 : 0;
        }
        m_types.push_back(candidate);
    }
    // Pods may count on local disks without requesting them.
    if (allHaveDisks)
        std::erase_if(m_types, [&](const CandidateType& each) { return !each.type->labels.contains(localDiskKey); });
    const bool allowsSpot = own.get(label::capacityType).has(toString(CapacityType::Spot));
    m_leastTypes = allowsSpot ? std::min<std::ptrdiff_t>(m_leastTypes, KarpenterRules::spotToSpotTypes) : 1;
    m_leastSpotTypes = std::min<std::ptrdiff_t>(m_leastSpotTypes, KarpenterRules::spotToSpotTypes);
}

Selection CandidateTypes::select(const TypeLimits& limits, bool pinned) const {
    Selection kept;
    for (const CandidateType& type : m_types)
        if ((type.inPool || limits.families > 0) && !(type.strange && (pinned || limits.families > 0)) &&
            isWithin(type, limits))
            kept.push_back(&type);
    if (limits.families > 0)
        kept = selectFamilies(kept, limits);
    return std::ssize(kept) >= m_leastTypes && countSpot(kept) >= m_leastSpotTypes ? kept : Selection();
}

Selection CandidateTypes::selectFamilies(const Selection& sized, const TypeLimits& limits) const {
    const auto isOff = [&](const CandidateType* type) {
        return !limits.category.empty() && type->group.empty() && type->category != limits.category;
    };
    Selection ranked = sized;
    std::ranges::stable_sort(ranked, {},
                             [&](const CandidateType* type) { return std::pair(isOff(type), type->estimate); });

    std::set<std::string_view> families;
    Selection kept;
    const auto take = [&](const CandidateType* type) {
        if (!type->family.empty() && families.insert(type->family).second)
            std::ranges::copy_if(sized, std::back_inserter(kept),
                                 [&](const CandidateType* each) { return each->family == type->family; });
    };
    std::map<std::string_view, int> taken;
    for (const CandidateType* type : ranked) {
        if (type->estimate < std::numeric_limits<double>::infinity() && !isOff(type) &&
            !families.contains(type->family) && taken[type->group]++ < limits.families)
            take(type);
    }
    for (const CandidateType* type : ranked)
        if (!kept.empty() && (std::ssize(kept) < m_leastTypes || countSpot(kept) < m_leastSpotTypes))
            take(type);
    std::ranges::sort(kept);
    return kept;
}

} // namespace cutlist::advice
