#include "simulate/timeline/autoscaler.h"

#include "simulate/timeline/clock.h"

#include <cmath>
#include <utility>

namespace cutlist::simulate {
namespace {

constexpr Millis downscaleStabilization = 300'000;
/// So that a load which is whole but for rounding takes no pod more.
constexpr double roundingError = 1e-9;

std::int64_t podsServing(double load) {
    return std::llround(std::ceil(load - roundingError));
}

} // namespace

// recordInitialRecommendation keeps a new HPA from scaling down at once.
Autoscaler::Autoscaler(const AutoscalerRules& rules, std::int64_t replicas, Millis now) : m_earlier{{now, replicas}} {
    setRules(rules);
}

void Autoscaler::setRules(const AutoscalerRules& rules) {
    m_rules = &rules;
    m_synced.reset();
    m_polled.reset();
    m_longestWindow = downscaleStabilization;
    m_longestPeriod = 0;
    if (!rules.behavior)
        return;
    m_longestWindow = std::max(rules.behavior->up.window, rules.behavior->down.window);
    for (const ScalingRules* direction : {&rules.behavior->up, &rules.behavior->down})
        for (const ScalingRules::Policy& policy : direction->policies)
            m_longestPeriod = std::max(m_longestPeriod, policy.period);
}

// reconcileAutoscaler
std::int64_t Autoscaler::sync(Millis now, const Target& target) {
    const std::int64_t replicas = target.replicas;
    if (now % syncPeriod != 0)
        return replicas;
    const std::int64_t bounded = replicas == 0 ? 0 : std::max(std::min(replicas, m_rules->most), m_rules->least);
    const auto recommended = replicas > 0 && bounded == replicas ? recommend(now, target) : std::nullopt;
    if (m_recommended && m_recommended != recommended)
        m_earlier.push_back({now - syncPeriod, *m_recommended});
    m_recommended = recommended;
    std::erase_if(m_earlier, [&](const Record& record) { return record.at < now - m_longestWindow; });
    std::erase_if(m_changes, [&](const Record& record) { return record.at <= now - m_longestPeriod; });

    const std::int64_t desired =
        recommended ? std::max(std::min(stabilized(now, replicas), m_rules->most), m_rules->least) : bounded;
    if (desired != replicas)
        m_changes.push_back({now, desired - replicas});
    m_syncedAt = now;
    m_synced = target;
    return desired;
}

bool Autoscaler::tolerable(double ratio) const {
    const auto& behavior = m_rules->behavior;
    return 1 - (behavior ? behavior->down.tolerance : 0.1) <= ratio &&
           ratio <= 1 + (behavior ? behavior->up.tolerance : 0.1);
}

// computeReplicasForMetrics: the highest proposal. A metric that cannot be read forbids scaling down.
std::optional<std::int64_t> Autoscaler::recommend(Millis now, const Target& target) const {
    // GetExternalPerPodMetricReplicas
    const auto ofTotal = [&](double total) {
        return tolerable(total / static_cast<double>(target.replicas)) ? target.replicas : podsServing(total);
    };
    const std::int64_t scheduled = m_rules->keda ? ofTotal(valueAt(m_rules->keda->cron, now)) : 0;
    if (m_rules->load.empty())
        return scheduled;
    const double load = valueAt(m_rules->load, now);
    const auto proposal = m_rules->perPodMetric ? proposalPerPod(load, target) : ofTotal(load);
    if (!proposal && scheduled < target.replicas)
        return std::nullopt;
    return std::max(scheduled, proposal.value_or(0));
}

// GetResourceReplicas. When it would scale up, pods that are not ready count as idle.
std::optional<std::int64_t> Autoscaler::proposalPerPod(double load, const Target& target) const {
    if (target.ready == 0)
        return std::nullopt;
    auto serving = static_cast<double>(target.ready);
    const auto ratioOver = [&](double pods) {
        const auto percent = static_cast<double>(m_rules->targetPercent.value_or(0));
        return percent > 0 ? std::floor(load / pods * percent + roundingError) / percent : load / pods;
    };
    double ratio = ratioOver(serving);
    if (ratio > 1 && target.ready < target.pods) {
        serving = static_cast<double>(target.pods);
        ratio = ratioOver(serving);
        return ratio < 1 || tolerable(ratio) ? target.replicas
                                             : std::max(target.replicas, podsServing(ratio * serving));
    }
    return tolerable(ratio) ? target.replicas : podsServing(ratio * serving);
}

// normalizeDesiredReplicas, and the same WithBehaviors.
std::int64_t Autoscaler::stabilized(Millis now, std::int64_t replicas) const {
    const auto& behavior = m_rules->behavior;
    std::int64_t lowest = m_recommended.value_or(replicas);
    std::int64_t highest = lowest;
    for (const Record& record : m_earlier) {
        if (behavior && behavior->up.window > 0 && record.at >= now - behavior->up.window)
            lowest = std::min(lowest, record.value);
        if (!behavior || (behavior->down.window > 0 && record.at >= now - behavior->down.window))
            highest = std::max(highest, record.value);
    }
    if (!behavior)
        return std::min(highest, std::max<std::int64_t>(2 * replicas, 4));
    if (lowest > replicas)
        return std::min(lowest, std::max(replicas, limitOf(behavior->up, 1, now, replicas)));
    if (highest < replicas)
        return std::max(highest, std::min(replicas, limitOf(behavior->down, -1, now, replicas)));
    return replicas;
}

// calculateScaleUpLimitWithScalingRules and calculateScaleDownLimitWithBehaviors
std::int64_t Autoscaler::limitOf(const ScalingRules& rules, int direction, Millis now, std::int64_t replicas) const {
    if (rules.select == ScalingRules::Select::Disabled)
        return replicas;
    const int sense = rules.select == ScalingRules::Select::Max ? direction : -direction;
    std::optional<std::int64_t> limit;
    for (const ScalingRules::Policy& policy : rules.policies) {
        std::int64_t start = replicas;
        for (const Record& change : m_changes)
            start -= change.at > now - policy.period ? change.value : 0;
        const double scaled = static_cast<double>(start) * (1 + static_cast<double>(direction * policy.value) / 100);
        const std::int64_t proposed = policy.percent
                                          ? std::llround(direction > 0 ? std::ceil(scaled) : std::floor(scaled))
                                          : start + direction * policy.value;
        if (!limit || proposed * sense > *limit * sense)
            limit = proposed;
    }
    return limit.value_or(replicas);
}

// scaleExecutor.RequestScale
std::int64_t Autoscaler::poll(Millis now, std::int64_t replicas) {
    if (!m_rules->keda || now % pollingInterval() != 0)
        return replicas;
    const AutoscalerRules::Keda& keda = *m_rules->keda;
    const bool active = valueAt(m_rules->load, now) > 0 || valueAt(keda.cron, now) > 0;
    if (std::exchange(m_active, active))
        m_lastActiveAt = now - pollingInterval();
    m_polledAt = now;
    m_polled = replicas;
    if (active || !keda.idleReplicas)
        return std::max(replicas, m_rules->least);
    if (replicas <= *keda.idleReplicas || !m_lastActiveAt || *m_lastActiveAt + keda.cooldown < now)
        return std::min(replicas, *keda.idleReplicas);
    m_polled.reset();
    return replicas;
}

Millis Autoscaler::changeAfter(Millis time) const {
    return std::min(stepAfter(m_rules->load, time), m_rules->keda ? stepAfter(m_rules->keda->cron, time) : never);
}

Millis Autoscaler::wakeAt(Millis from, const Target& target) const {
    const bool settled = m_synced == target && m_earlier.empty() && m_changes.empty();
    const Millis nextSync = tickFrom(settled ? std::max(from, changeAfter(m_syncedAt)) : from, syncPeriod);
    if (!m_rules->keda)
        return nextSync;
    const Millis differs = m_polled == target.replicas ? std::max(from, changeAfter(m_polledAt)) : from;
    return std::min(nextSync, tickFrom(differs, pollingInterval()));
}

} // namespace cutlist::simulate
