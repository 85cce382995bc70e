#pragma once

#include "simulate/flavor_assignment.h"
#include "simulate/timeline/live_state.h"

#include <set>

namespace cutlist::simulate {

class LiveCluster;

/// Kueue over time: pods are gated until their unit has quota, and it gives that back as they end.
class LiveQueues {
public:
    explicit LiveQueues(LiveCluster& cluster) : m_cluster(cluster) {}

    /// Takes the queues of the stage in force. What has been admitted stays so.
    void restage();
    /// Null for a workload that is in no queue.
    const QueueTicket* ticketOf(int workload) const { return m_tickets.empty() ? nullptr : m_tickets[workload]; }

    void enrol(Id pod);
    void leave(Id pod);
    /// Its replicas, or the pods that one of its Jobs wants, have changed.
    void resize(int workload, int job = 0);
    /// Call when the controllers have made their pods.
    void admit();

private:
    enum class Scope : std::uint8_t { Pod, Group, Logged, Job, Whole };
    /// With a workload or QueueTicket::wholeWith, a gang's first set, and which one of those.
    using Key = std::tuple<Scope, std::string, int, int, int>;
    /// Pods by their workload and set.
    using Counts = std::map<std::pair<int, int>, std::int64_t>;
    using Turn = std::tuple<std::int64_t, Millis, std::int64_t, int, int>;

    struct Grant {
        std::pair<int, int> set;
        PodSpecPtr spec;
        std::int64_t count = 0;
        FlavorNames flavors;
    };

    /// What is admitted whole.
    struct Unit {
        int workload = 0;
        Turn turn;
        bool started = false;            ///< It has quota that is yet to be booked.
        std::int64_t mostPods = maxPods; ///< At once. It is lower for a Job that was admitted in part.
        std::map<int, Id> pods = {};
        std::vector<Grant> grants = {};
        Counts missing = {};
    };

    /// Units that lack the same, in their order.
    using Lines = std::map<Counts, std::map<Turn, Key>>;

    Key keyOf(Id pod) const;
    Counts wantsOf(const Key& key, const Unit& unit) const;
    PodSpecPtr specOf(const Unit& unit, std::pair<int, int> set) const;
    std::vector<QuotaRequest> requestsOf(const Unit& unit) const;
    std::int64_t podsThatFit(const Key& key, const Unit& unit);
    void review(const Key& key);
    void leaveLine(Unit& unit);
    void admitInOrder(bool mayBorrow);
    void grant(const Key& key, Unit& unit, const FlavorAssignment& assignment);
    void book(const Unit& unit, const Grant& grant, std::int64_t pods);
    void release(Unit& unit);

    LiveCluster& m_cluster;
    const Queues* m_queues = nullptr;
    std::vector<const QueueTicket*> m_tickets;
    std::map<std::string, std::vector<int>> m_wholes; ///< Workloads by QueueTicket::wholeWith.
    std::optional<QuotaLedger> m_ledger;
    std::map<Key, Unit> m_units;
    std::set<Key> m_changed;
    Lines m_lines;
};

} // namespace cutlist::simulate
