#include "simulate/timeline/disruption_loop.h"

#include "simulate/timeline/chance.h"

#include <algorithm>

namespace cutlist::simulate {

DisruptionLoop::DisruptionLoop(LiveCluster& cluster, Launcher& launcher, CommandQueue& commands, TrialFilter& filter)
    : m_cluster(cluster), m_launcher(launcher), m_commands(commands), m_filter(filter),
      m_nextAt(static_cast<Millis>(drawn(cluster.log.seed, Draw::LoopPhase) % (period / 1000)) * 1000) {
    restage();
}

// NewMethods
void DisruptionLoop::restage() {
    using enum DisruptionCommand::Method;
    m_waiting.reset();
    m_methods.emplace(m_cluster, m_launcher, m_filter);
    if (m_cluster.project().scenario.karpenter.rules.emptyBeforeDrift)
        m_order = {Empty, StaticDrift, Drift, SeveralNodes, OneNode};
    else
        m_order = {StaticDrift, Drift, Empty, SeveralNodes, OneNode};
}

// Controller.Reconcile. After a command the next pass begins at once; after a drop, this one goes on.
std::optional<Millis> DisruptionLoop::act() {
    constexpr Millis untilSynced = 1'000;
    if (!m_waiting && m_launcher.isCalling()) {
        m_nextAt += untilSynced;
        return std::nullopt;
    }
    m_methods->observe();
    if (!m_waiting)
        return runMethodsFrom(0) ? std::nullopt : std::optional(m_methods->steadyUntil());
    Proposal proposal = std::move(*m_waiting);
    m_waiting.reset();
    if (!m_methods->validate(proposal))
        runMethodsFrom(static_cast<std::size_t>(std::ranges::find(m_order, proposal.method) - m_order.begin()) + 1);
    else if (m_methods->isRefused(proposal))
        m_nextAt += period;
    else
        m_commands.start(std::move(proposal));
    return std::nullopt;
}

bool DisruptionLoop::runMethodsFrom(std::size_t first) {
    using enum DisruptionCommand::Method;
    constexpr Millis validationDelay = 15'000;
    for (std::size_t at = first; at < m_order.size(); ++at) {
        std::optional<Proposal> proposal = m_methods->propose(m_order[at]);
        if (!proposal)
            continue;
        if (m_order[at] == Drift || m_order[at] == StaticDrift) {
            m_commands.start(std::move(*proposal));
        } else {
            m_waiting = std::move(proposal);
            m_nextAt += validationDelay;
        }
        return true;
    }
    m_nextAt += period;
    return false;
}

} // namespace cutlist::simulate
