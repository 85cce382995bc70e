#include "simulate/timeline/drains.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

constexpr Millis lookPeriod = 1'000;
constexpr Millis shortestDrain = 5'000;
constexpr Millis firstEvictionDelay = 100;
constexpr Millis longestEvictionDelay = 10'000;

/// system-cluster-critical and system-node-critical.
bool isCritical(const PodSpec& spec) {
    return spec.priority >= 2'000'000'000;
}

} // namespace

void Drains::begin(int node, NodeLife::Ending why, int command, int event) {
    LiveNode& live = m_cluster.nodes[node];
    if (live.draining)
        return;
    m_cluster.setLeaving(node, true);
    live.draining = true;
    live.deadline = live.gracePeriod == never ? never : m_cluster.now() + live.gracePeriod;
    NodeLife& life = m_cluster.log.nodes[node];
    life.drainedFrom = std::max(m_cluster.now(), life.launchedAt);
    life.endedBy = why;
    life.command = command;
    life.event = event;
    m_cluster.notices.drains.push_back(node);
    m_cluster.revise();
}

Millis Drains::nextLook(int node, Millis from) const {
    return tickFrom(from, lookPeriod, m_cluster.log.nodes[node].drainedFrom);
}

// Terminator.Drain: ordinary pods, daemons, critical pods, critical daemons. Each group waits until the last is gone.
Millis Drains::look(int node) {
    const Millis now = m_cluster.now();
    if (const Millis tick = nextLook(node, now); tick != now)
        return tick;
    LiveNode& live = m_cluster.nodes[node];
    Millis next = forcePods(node);
    Blocker blocker;
    bool clear = true;
    for (const bool critical : {false, true}) {
        clear = clear && clearPods(node, critical, blocker);
        Millis& goneAt = live.daemonsGoneAt[critical];
        if (clear && goneAt == never)
            goneAt = std::min(now + exitOfDaemons(node, critical), std::max(live.deadline, now));
        if (clear && goneAt > now) {
            next = std::min(next, goneAt);
            clear = false;
        }
    }
    m_cluster.holdUp(node, blocker);
    const Millis earliest = m_cluster.log.nodes[node].drainedFrom + shortestDrain;
    if (!clear || now < earliest)
        return nextLook(node, clear ? earliest : next);
    m_cluster.terminate(node);
    return never;
}

// DeleteExpiringPods: each gets as much of its own grace period as the node's has left.
Millis Drains::forcePods(int node) {
    const Millis deadline = m_cluster.nodes[node].deadline;
    Millis next = never;
    if (deadline == never)
        return next;
    for (const Id pod : std::vector(m_cluster.nodes[node].pods)) {
        const PodForm& form = m_cluster.formOf(pod);
        if (m_cluster.pods[pod].ending || form.staysInDrain)
            continue;
        if (const Millis due = deadline - form.spec->graceSeconds * 1000; due > m_cluster.now())
            next = std::min(next, due);
        else
            m_cluster.endPod(pod, PodLife::Ending::Forced, std::max<Millis>(deadline - m_cluster.now(), 1000));
    }
    return next;
}

bool Drains::clearPods(int node, bool critical, Blocker& blocker) {
    bool clear = true;
    for (const Id id : std::vector(m_cluster.nodes[node].pods)) {
        const PodForm& form = m_cluster.formOf(id);
        if (form.staysInDrain || isCritical(*form.spec) != critical)
            continue;
        const LivePod& pod = m_cluster.pods[id];
        const bool guarded = form.spec->doNotDisrupt && !pod.unprotected;
        if (!pod.ending && !guarded && pod.evictionDelay == 0)
            evict(id);
        clear = clear && pod.row == noRow;
        if (pod.ending || blocker.reason != Blocker::Reason::None)
            continue;
        blocker = guarded || form.budgets.empty()
                      ? Blocker{Blocker::Reason::PodAnnotation, m_cluster.log.workloads[form.workload]}
                      : Blocker{Blocker::Reason::DisruptionBudget, m_cluster.budgets.nameOf(form.budgets.front())};
    }
    return clear;
}

Millis Drains::exitOfDaemons(int node, bool critical) const {
    Millis longest = 0;
    for (const schedule::Shape* daemon : m_cluster.inFleet(node).daemons)
        if (m_cluster.nodes[node].joined && isCritical(*daemon->spec) == critical &&
            !tolerates(daemon->spec->tolerations, disruptedTaint()))
            longest = std::max(longest, std::min(m_cluster.timeline.daemonExit, daemon->spec->graceSeconds * 1000));
    return longest;
}

// Queue.Reconcile
void Drains::evict(Id id) {
    LivePod& pod = m_cluster.pods[id];
    if (m_cluster.budgets.allowsEviction(pod))
        return m_cluster.endPod(id, PodLife::Ending::Evicted);
    pod.evictionDelay = std::clamp(2 * pod.evictionDelay, firstEvictionDelay, longestEvictionDelay);
    m_cluster.clock.after(pod.evictionDelay, Timer::Kind::Eviction, pod.row, id);
}

} // namespace cutlist::simulate
