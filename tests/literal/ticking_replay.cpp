#include "literal/ticking_replay.h"

#include "simulate/timeline/actors.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace cutlist::literal {
namespace {

using namespace simulate;

class TickingClock {
public:
    explicit TickingClock(LiveCluster& cluster) : m_cluster(cluster), m_actors(cluster, m_noFilter) {}

    void run() {
        for (Millis now = 0; now < m_cluster.timeline.span; now = nextAfter(now)) {
            m_cluster.clock.advanceTo(now);
            settle();
            for (WorkloadActors& workload : m_actors.workloads)
                workload.autoscale();
            settle();
            if (m_cluster.batcher.close(now) && !m_actors.launcher.isCalling()) {
                forget();
                m_actors.provisioner.runRound();
                settle();
            }
            while (m_actors.disruption.nextAt() == now) {
                forget();
                m_actors.disruption.act();
                settle();
            }
            m_cluster.batcher.listen(now);
        }
    }

private:
    /// A refused eviction is retried within a second, and what follows from it is then between the ticks too.
    Millis nextAfter(Millis now) const {
        return std::min({now - now % 1000 + 1000, m_cluster.clock.nextTimerAt(), m_cluster.batcher.nextAfter(now),
                         m_actors.disruption.nextAt(), m_nextAsked});
    }

    void settle() {
        for (bool changed = true; changed;) {
            const auto before = std::pair(m_cluster.revision, m_cluster.edits);
            m_nextAsked = never;
            m_actors.fireTimers();
            for (WorkloadActors& workload : m_actors.workloads)
                m_nextAsked = std::min(m_nextAsked, workload.reconcile());
            m_actors.admit();
            m_actors.scheduler->sweep([](int) { return true; });
            for (const int node : std::set(m_cluster.leavingNodes))
                if (m_cluster.nodes[node].draining)
                    m_nextAsked = std::min(m_nextAsked, m_actors.drains.look(node));
            m_actors.sizeStaticPools();
            m_cluster.notices = {};
            changed = before != std::pair(m_cluster.revision, m_cluster.edits) ||
                      m_cluster.clock.nextTimerAt() <= m_cluster.now();
        }
    }

    /// Voids all that was worked out from the cluster, and checks its counts.
    void forget() {
        m_cluster.revise();
        std::vector<std::int64_t> ready(m_cluster.workloads.size());
        for (const int row : m_cluster.standing) {
            m_cluster.fleet().touch(m_cluster.order.idOf(row));
            const FleetNode& node = m_cluster.inFleet(row);
            std::int64_t cpu =
                node.planned.type->allocatable[resource::cpu] - node.planned.daemonRequests[resource::cpu];
            for (const schedule::Shape* daemon : node.daemons)
                cpu -= daemon->spec->requests[resource::cpu];
            for (const Id pod : m_cluster.nodes[row].pods) {
                cpu -= m_cluster.formOf(pod).spec->requests[resource::cpu];
                ready[m_cluster.formOf(pod).workload] += m_cluster.pods[pod].ready ? 1 : 0;
            }
            for (const auto& [podRow, pod] : m_cluster.nominees)
                cpu -= m_cluster.pods[pod].nominatedTo == row ? m_cluster.formOf(pod).spec->requests[resource::cpu] : 0;
            if (cpu != m_cluster.inRound(row).free[schedule::cpuSlot])
                throw std::logic_error("the room of " + node.planned.name + " is miscounted");
            if (const Id id = m_cluster.order.idOf(row); !node.initialized)
                for (Id later = id; later < m_cluster.fleet().nodes.size(); ++later)
                    if (const FleetNode& other = m_cluster.fleet().nodes[later]; !other.removed && other.initialized)
                        throw std::logic_error(node.planned.name + " is tried before an initialized node");
        }
        if (!std::ranges::equal(ready, m_cluster.workloads, {}, {}, &LiveWorkload::ready))
            throw std::logic_error("ready pods are miscounted");
    }

    LiveCluster& m_cluster;
    TrialFilter m_noFilter;
    Actors m_actors;
    Millis m_nextAsked = never;
};

auto fieldsOf(const NodeLife& life) {
    return std::tie(life.node.name, life.node.type->name, life.node.zone, life.node.capacityType, life.cause,
                    life.claimedAt, life.launchedAt, life.readyAt, life.initializedAt, life.driftedAt, life.markedAt,
                    life.drainedFrom, life.terminatedAt, life.endedBy, life.command, life.event, life.reclaimed);
}

auto fieldsOf(const Holdup& holdup) {
    return std::tie(holdup.node, holdup.from, holdup.until, holdup.blocker.reason, holdup.blocker.subject);
}

auto fieldsOf(const FailedLaunch& failed) {
    return std::tie(failed.at, failed.nodePool, failed.cause, failed.refusal, failed.instanceType);
}

auto fieldsOf(const RoundVerdict& verdict) {
    return std::tie(verdict.at, verdict.podTemplate, verdict.placed, verdict.relaxed);
}

template <typename Row>
const Row& fieldsOf(const Row& row) {
    return row;
}

template <typename Row, typename Time>
std::string differenceIn(const char* table, const std::vector<Row>& left, const std::vector<Row>& right, Time timeOf) {
    const auto same = [](const Row& one, const Row& other) { return fieldsOf(one) == fieldsOf(other); };
    const auto [one, other] = std::ranges::mismatch(left, right, same);
    if (one == left.end() && other == right.end())
        return {};
    return fmt::format("row {} of {}, at {} and {} ms; ", one - left.begin(), table,
                       one == left.end() ? never : std::invoke(timeOf, *one),
                       other == right.end() ? never : std::invoke(timeOf, *other));
}

} // namespace

ReplayLog tickingReplay(const Planner& planner, const Timeline& timeline, std::uint64_t seed) {
    const Control control;
    LiveCluster cluster(planner, timeline, seed, control);
    TickingClock(cluster).run();
    return std::move(cluster.log);
}

std::string differenceOf(const ReplayLog& left, const ReplayLog& right) {
    return differenceIn("replicas", left.replicas, right.replicas, &ReplicaChange::at) +
           differenceIn("rounds", left.rounds, right.rounds, std::identity()) +
           differenceIn("verdicts", left.verdicts, right.verdicts, &RoundVerdict::at) +
           differenceIn("gates", left.gates, right.gates, &GateVerdict::at) +
           differenceIn("commands", left.commands, right.commands, &DisruptionCommand::at) +
           differenceIn("failed launches", left.failedLaunches, right.failedLaunches, &FailedLaunch::at) +
           differenceIn("holdups", left.holdups, right.holdups, &Holdup::from) +
           differenceIn("nodes", left.nodes, right.nodes, &NodeLife::claimedAt) +
           differenceIn("pods", left.pods, right.pods, &PodLife::createdAt);
}

} // namespace cutlist::literal
