#pragma once

#include "simulate/timeline/disruption_methods.h"

namespace cutlist::simulate {

/// Karpenter's disruption Controller: one loop for the whole cluster.
class DisruptionLoop {
public:
    static constexpr Millis period = 10'000;

    DisruptionLoop(LiveCluster& cluster, Launcher& launcher, CommandQueue& commands, TrialFilter& filter);

    /// Drops what waits to be validated.
    void restage();

    Millis nextAt() const { return m_nextAt; }
    /// Call at `nextAt`, which may then be now again. If a whole pass found nothing, returns until when later ones
    /// would find nothing either, as long as the cluster's revision stays.
    std::optional<Millis> act();
    /// Leaves out such passes before that time.
    void skipTo(Millis time) { m_nextAt = tickFrom(time, period, m_nextAt); }

private:
    /// Returns whether any method had a proposal.
    bool runMethodsFrom(std::size_t first);

    LiveCluster& m_cluster;
    Launcher& m_launcher;
    CommandQueue& m_commands;
    TrialFilter& m_filter;
    std::optional<DisruptionMethods> m_methods;
    std::vector<DisruptionCommand::Method> m_order;
    std::optional<Proposal> m_waiting;
    Millis m_nextAt;
};

} // namespace cutlist::simulate
