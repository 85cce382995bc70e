#include "analysis/advice/exposure.h"

#include "analysis/cost/fill.h"
#include "catalog/accelerators.h"

#include <algorithm>

namespace cutlist::advice {

Risks::Risks(const std::vector<Risk>& risks) {
    for (const Risk risk : risks)
        m_bits |= bitOf(risk);
}

std::vector<Risk> Risks::list() const {
    std::vector<Risk> risks = allRisks();
    std::erase_if(risks, [&](Risk risk) { return !has(risk); });
    return risks;
}

bool wantsAccelerator(const PodSpec& pod) {
    return pod.devices || std::ranges::any_of(pod.requests, [](const auto& need) {
               return need.second > 0 && isAccelerator(need.first);
           });
}

Risks RiskBaseline::risksOf(const InstanceType& type, CapacityType capacityType, bool usesAccelerator) const {
    Risks risks;
    if (!spot && capacityType == CapacityType::Spot)
        risks = risks.with(Risk::Spot);
    if (!burstable && type.burstable)
        risks = risks.with(Risk::Burstable);
    if (!architectures.contains(valueOf(type.labels, label::arch)))
        risks = risks.with(Risk::Arm64);
    if (usesAccelerator && !models.contains(type.accelerator().name))
        risks = risks.with(Risk::OtherGpu);
    return risks;
}

Exposure::Exposure(const Project& project, const Plan& plan)
    : m_baselines(project.workloads.size()), m_podsByModel(countByModel(plan)) {
    std::map<std::string_view, RiskBaseline> byPool;
    for (const NodePool& pool : project.pools) {
        const RequirementSet own(pool.allRequirements());
        byPool[pool.name].spot = own.get(label::capacityType).has(toString(CapacityType::Spot));
        if (own.get(label::arch).has("amd64"))
            byPool[pool.name].architectures.emplace("amd64");
    }
    for (const PlannedNode& node : plan.nodes) {
        RiskBaseline& pool = byPool[node.nodePool];
        pool.spot |= node.capacityType == CapacityType::Spot;
        pool.burstable |= node.type->burstable;
        pool.architectures.emplace(valueOf(node.type->labels, label::arch));
    }
    for (const PlannedNode& node : plan.nodes) {
        const RiskBaseline& pool = byPool[node.nodePool];
        for (const Placement& pods : node.pods) {
            std::optional<RiskBaseline>& baseline = m_baselines[pods.workload];
            if (!baseline)
                baseline.emplace();
            baseline->spot |= pool.spot;
            baseline->burstable |= pool.burstable;
            baseline->architectures.insert(pool.architectures.begin(), pool.architectures.end());
        }
    }
    for (const auto& [key, count] : m_podsByModel)
        m_baselines[key.first]->models.insert(key.second);
}

Exposure::PodCounts Exposure::countByModel(const Plan& plan) {
    PodCounts counts;
    for (const PlannedNode& node : plan.nodes)
        if (const std::string model(node.type->accelerator().name); !model.empty())
            for (const Placement& pods : node.pods)
                if (wantsAccelerator(*pods.spec))
                    counts[{pods.workload, model}] += pods.count;
    return counts;
}

Risks Exposure::risksOf(const Plan& other) const {
    Risks risks;
    for (const PlannedNode& node : other.nodes)
        for (const Placement& pods : node.pods)
            if (const std::optional<RiskBaseline>& baseline = m_baselines[pods.workload])
                risks = risks.with(baseline->risksOf(*node.type, node.capacityType, false));

    // Even among the models that it uses now, no pod may be moved down its list.
    PodCounts counts = countByModel(other);
    for (const auto& [key, count] : counts)
        if (m_baselines[key.first] && !m_podsByModel.contains(key))
            return risks.with(Risk::OtherGpu);
    for (const auto& [key, count] : m_podsByModel)
        if (counts[key] < count)
            return risks.with(Risk::OtherGpu);
    return risks;
}

} // namespace cutlist::advice
