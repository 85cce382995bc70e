#include "simulate/timeline/batcher.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutlist::simulate {
namespace {

constexpr Millis triggerPeriod = 10'000;

} // namespace

void Batcher::configure(const Project& project, Millis now) {
    const KarpenterSettings& settings = project.scenario.karpenter;
    // CapacityBuffers have no pods, so their controller asks for rounds itself.
    if (!project.buffers.empty() && !std::exchange(m_forBuffers, true))
        addTrigger(now);
    m_idle = std::max<Millis>(std::llround(settings.batchIdleSeconds * 1000), 1);
    m_longest = std::max<Millis>(std::llround(settings.batchMaxSeconds * 1000), 1);
}

void Batcher::addTrigger(Millis now) {
    Phase& phase = m_phases[now % triggerPeriod];
    phase = {phase.count + 1, now};
}

void Batcher::removeTrigger(Millis since) {
    if (const auto phase = m_phases.find(since % triggerPeriod); --phase->second.count == 0)
        m_phases.erase(phase);
}

bool Batcher::close(Millis now) {
    if (now < m_closesAt)
        return false;
    m_closesAt = never;
    return true;
}

// Batcher.Trigger and Wait: only what the window has not seen yet restarts its idle timer.
void Batcher::listen(Millis now) {
    const auto phase = m_phases.find(now % triggerPeriod);
    if (phase == m_phases.end())
        return;
    if (m_closesAt == never)
        m_openedAt = now;
    if (phase->second.lastAdded == now || now - triggerPeriod < m_openedAt)
        m_closesAt = std::min(now + m_idle, m_openedAt + m_longest);
}

Millis Batcher::nextAfter(Millis now) const {
    if (m_phases.empty())
        return m_closesAt;
    const auto next = m_phases.upper_bound(now % triggerPeriod);
    const Millis offset = next == m_phases.end() ? m_phases.begin()->first + triggerPeriod : next->first;
    return std::min(m_closesAt, now - now % triggerPeriod + offset);
}

} // namespace cutlist::simulate
