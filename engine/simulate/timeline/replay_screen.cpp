#include "simulate/timeline/replay_screen.h"

#include <span>

namespace cutlist::simulate {

void ReplayScreen::restage() {
    m_reaches.emplace(m_cluster.fleet());
    m_bound.emplace(m_cluster.fleet(), *m_reaches);
    for (const PodForm& form : m_cluster.forms)
        m_bound->expect(*form.shape);
    m_revision = 0;
}

void ReplayScreen::update() {
    const Fleet& fleet = m_cluster.fleet();
    std::vector<bool> shielded;
    if (fleet.cluster.release.consolidateAfterShields)
        for (Id node = 0; node < fleet.nodes.size(); ++node)
            shielded.push_back(fleet.cluster.node(node).shielded);
    if (m_revision == m_cluster.revision && m_shielded == shielded)
        return;
    m_revision = m_cluster.revision;
    m_shielded = std::move(shielded);
    m_failed.clear();
    m_reaches->update();
    m_bound->update();
}

bool ReplayScreen::mustFail(std::span<const Id> nodes) {
    if (!m_failed.empty() && m_failed.contains({nodes.begin(), nodes.end()}))
        return true;
    return m_bound->rulesOut(nodes) || needsSpotForSpot(nodes);
}

// Such a trial is lost at its first claim, long before its round would end.
bool ReplayScreen::needsSpotForSpot(std::span<const Id> nodes) {
    if (!m_bound->staysSpot(nodes))
        return false;
    std::vector<Id> tried(nodes.begin(), nodes.end());
    const schedule::RoundResult round = roundWithout(m_cluster.fleet(), tried, 0, m_cluster.control);
    if (round.claims.empty() || !m_bound->allowsSpot(round.claims.front().pool))
        return false;
    m_failed.insert(std::move(tried));
    return true;
}

void ReplayScreen::noteFailure(const Trial& trial) {
    m_failed.insert(trial.nodes);
}

} // namespace cutlist::simulate
