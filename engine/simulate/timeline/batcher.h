#pragma once

#include "model/replay_log.h"

namespace cutlist::simulate {

/// Karpenter's Batcher, with the controllers that trigger it every 10 s for each pending pod and tainted node.
class Batcher {
public:
    void configure(const Project& project, Millis now);

    void addTrigger(Millis now);
    /// `since` is when it was added.
    void removeTrigger(Millis since);

    /// Whether a window ends now.
    bool close(Millis now);
    /// Takes the triggers that are due now.
    void listen(Millis now);
    Millis nextAfter(Millis now) const;

private:
    /// The triggers that come at the same point of each 10 s.
    struct Phase {
        std::int64_t count = 0;
        Millis lastAdded = 0;
    };

    std::map<Millis, Phase> m_phases;
    bool m_forBuffers = false;
    Millis m_idle = 0;
    Millis m_longest = 0;
    Millis m_openedAt = 0;
    Millis m_closesAt = never;
};

} // namespace cutlist::simulate
