#pragma once

#include "core/interner.h"
#include "model/replay_log.h"

#include <algorithm>
#include <queue>

namespace cutlist::simulate {

/// Something that happens at a time which is known beforehand. Those of one time go in the order of their kinds.
struct Timer {
    enum class Kind : std::uint8_t {
        Event,
        OfferingBack,
        LaunchFailed,
        StaticRetry,
        GroupRelaunch,
        NodeReady,
        DevicesReady,
        Expiry,
        ExpiredClaim,
        Warning,
        Reclaim,
        Unneeded,
        CommandTimeout,
        PodFinished, ///< From here on, each is about a pod.
        PodGone,
        PodReady,
        PodHealthy,
        PodAvailable,
        Unprotected,
        BackedOff,
        Requeued,
        Eviction,
    };

    Millis at = 0;
    Kind kind = Kind::Event;
    int row = 0;   ///< Of what it is about.
    Id pod = noId; ///< That pod's place in the fleet, which another may have taken since.

    auto operator<=>(const Timer&) const = default;
};

class Clock {
public:
    explicit Clock(Millis span) : m_span(span) {}

    Millis now() const { return m_now; }
    Millis nextTimerAt() const { return m_timers.empty() ? never : m_timers.top().at; }
    void advanceTo(Millis time) { m_now = time; }

    /// One that would come after the replay's end is dropped.
    void after(Millis delay, Timer::Kind kind, int row, Id pod = noId) {
        if (delay < m_span - m_now)
            m_timers.push({m_now + std::max<Millis>(delay, 0), kind, row, pod});
    }

    std::optional<Timer> takeDue() {
        if (nextTimerAt() > m_now)
            return std::nullopt;
        const Timer due = m_timers.top();
        m_timers.pop();
        return due;
    }

private:
    Millis m_span;
    Millis m_now = 0;
    std::priority_queue<Timer, std::vector<Timer>, std::greater<>> m_timers;
};

/// The first tick at or after `time`, of those that come each `period` from `first`.
inline Millis tickFrom(Millis time, Millis period, Millis first = 0) {
    if (time == never)
        return never;
    return time <= first ? first : first + (time - first + period - 1) / period * period;
}

/// When the step after the one in force at `time` begins.
inline Millis stepAfter(const Steps& steps, Millis time) {
    const auto next = std::ranges::upper_bound(steps, time, {}, &SeriesStep::at);
    return next == steps.end() ? never : next->at;
}

/// A manifest's duration, or `never`.
inline Millis millisOf(const Duration& duration) {
    const auto length = duration.length();
    return length ? std::max<Millis>(length->count(), 0) * 1000 : never;
}

} // namespace cutlist::simulate
