#pragma once

#include "model/replay_log.h"

#include <deque>

namespace cutlist::simulate {

/// One workload's HPA, and KEDA's operator if that made it.
class Autoscaler {
public:
    static constexpr Millis syncPeriod = 15'000;

    struct Target {
        std::int64_t replicas = 0;
        std::int64_t pods = 0; ///< That exist, and are not ending.
        std::int64_t ready = 0;

        bool operator==(const Target&) const = default;
    };

    Autoscaler(const AutoscalerRules& rules, std::int64_t replicas, Millis now);
    void setRules(const AutoscalerRules& rules);

    /// The replicas that the HPA sets, if it looks now. Leaving out a time before `wakeAt` changes nothing.
    std::int64_t sync(Millis now, const Target& target);
    /// The same for KEDA, which takes a workload to and from zero.
    std::int64_t poll(Millis now, std::int64_t replicas);
    /// The first time from `from` on at which either might act.
    Millis wakeAt(Millis from, const Target& target) const;

private:
    struct Record {
        Millis at = 0;
        std::int64_t value = 0;
    };

    std::optional<std::int64_t> recommend(Millis now, const Target& target) const;
    std::optional<std::int64_t> proposalPerPod(double load, const Target& target) const;
    bool tolerable(double ratio) const;
    std::int64_t stabilized(Millis now, std::int64_t replicas) const;
    std::int64_t limitOf(const ScalingRules& rules, int direction, Millis now, std::int64_t replicas) const;
    Millis pollingInterval() const { return std::max<Millis>(m_rules->keda->pollingInterval, 1000); }
    Millis changeAfter(Millis time) const;

    const AutoscalerRules* m_rules = nullptr;
    Millis m_longestWindow = 0;
    Millis m_longestPeriod = 0;
    std::optional<std::int64_t> m_recommended; ///< At the last sync.
    std::deque<Record> m_earlier;              ///< Other recommendations, each with when it was last made.
    std::deque<Record> m_changes;
    Millis m_syncedAt = 0;
    std::optional<Target> m_synced;

    bool m_active = false;
    std::optional<Millis> m_lastActiveAt;
    Millis m_polledAt = 0;
    std::optional<std::int64_t> m_polled; ///< The replicas, if the last poll left nothing to wait for.
};

} // namespace cutlist::simulate
