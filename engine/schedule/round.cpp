#include "schedule/round.h"

#include "schedule/claim_order.h"
#include "schedule/refusal_log.h"

namespace cutlist::schedule {
namespace {

using Answer = Judge::Answer;
using Reason = Refusal::Reason;

Room roomOf(const Amounts& amounts) {
    return {amounts[cpuSlot], amounts[memorySlot]};
}

/// The first of `retry` that says yes. Those before it that said no for good are dropped.
template <typename Ask>
Id firstYes(std::vector<Id>& retry, Ask ask) {
    auto kept = retry.begin();
    auto asked = retry.begin();
    for (; asked != retry.end(); ++asked) {
        const Answer answer = ask(*asked);
        if (answer == Answer::Yes)
            break;
        if (answer == Answer::NotNow)
            *kept++ = *asked;
    }
    const Id found = asked == retry.end() ? noId : *asked;
    retry.erase(kept, asked);
    return found;
}

/// Replicas are neighbours in the queue, and a node or claim that refuses one for reasons of its own refuses the next
/// too. So each attempt of the current shape keeps a scan, and goes on from where the last replica stopped.
class Round {
public:
    Round(Cluster& cluster, Reservations mode)
        : m_cluster(cluster), m_judge(cluster, mode), m_log(cluster), m_headroom(cluster.headroom) {}

    // Scheduler.Solve. A pod that fails goes to the back, since a later one may give it company or lift a spread's
    // floor. The round ends when the whole queue has gone by with none placed (Queue.Pop).
    RoundResult run(std::vector<Queued> pods, std::size_t mostClaims, const Control& control) {
        struct Waiting {
            Queued queued;
            std::size_t queueLength = 0; ///< Just after it last went to the back.
            std::shared_ptr<const Refusals> refusals;
        };
        m_cluster.topology.beginRound();
        for (const Queued& pod : pods) {
            m_cluster.topology.announce(*pod.shape);
            m_cluster.topology.open(pod.shape->attempts.front());
            m_smallest = {std::min(m_smallest.cpu, pod.shape->requests[cpuSlot]),
                          std::min(m_smallest.memory, pod.shape->requests[memorySlot])};
        }
        std::ranges::stable_sort(pods, {}, &Queued::rank);
        std::deque<Waiting> queue;
        for (const Queued& pod : pods)
            queue.push_back({pod});

        Kind justFailed;
        for (std::size_t turn = 1; !queue.empty() && queue.front().queueLength != queue.size(); ++turn) {
            if (m_result.claims.size() > mostClaims)
                break;
            control.throwIfCancelled();
            if (turn % 1024 == 0)
                control.report("Packing", std::ssize(pods) - std::ssize(queue), std::ssize(pods));
            const Queued pod = queue.front().queued;
            queue.pop_front();
            // Nothing has changed since an identical pod failed, so this one would fail in the same way.
            if (kindOf(pod) != justFailed && place(pod)) {
                justFailed = {};
                continue;
            }
            justFailed = kindOf(pod);
            queue.push_back({pod, queue.size() + 1, m_log.refusals()});
        }

        for (Waiting& waiting : queue)
            m_result.unplaced.emplace_back(waiting.queued.pod, std::move(waiting.refusals));
        takeBack();
        return std::move(m_result);
    }

private:
    using Scan = ClaimOrder::Scan;
    enum class Opened : std::uint8_t { Yes, No, MustWait };
    using Kind = std::pair<const Shape*, bool>;

    /// Pods of one kind get the same answers.
    static Kind kindOf(const Queued& pod) { return {pod.shape, pod.heedsShields}; }

    // Scheduler.trySchedule and add. A pod would rather have a new node than give up a preference.
    bool place(const Queued& pod) {
        if (Kind(m_shape, m_heedsShields) != kindOf(pod)) {
            std::tie(m_shape, m_heedsShields) = kindOf(pod);
            m_nodeScans.clear();
            m_claimScans.clear();
        }
        m_log.beginPod(*m_shape);
        // Scheduler.add refuses such a pod before it looks at any node.
        if (m_shape->deviceHandling == DeviceHandling::Ignored ||
            m_shape->deviceHandling == DeviceHandling::Unsupported)
            return false;
        for (Id step = 0; step < m_shape->attempts.size(); ++step) {
            if (step == m_nodeScans.size()) {
                m_cluster.topology.open(m_shape->attempts[step]);
                m_nodeScans.push_back({{}, 0});
                m_claimScans.push_back(m_order.startScan());
            }
            m_placing = {pod.pod, step, {}};
            m_judge.begin(*m_shape, m_shape->attempts[step]);
            m_log.beginAttempt(m_shape->attempts[step]);
            if (placeOnNode(m_nodeScans[step]) || placeOnClaim(m_claimScans[step]))
                return true;
            if (const Opened opened = openClaim(); opened != Opened::No)
                return opened == Opened::Yes;
        }
        return false;
    }

    // addToExistingNode: the first that takes it, however full or dear.
    bool placeOnNode(Scan& scan) {
        const auto ask = [this](Id id) {
            const Node& node = m_cluster.node(id);
            return m_heedsShields && node.shielded ? Answer::No : m_judge.askInRound(node);
        };
        Id node = firstYes(scan.retry, ask);
        while (node == noId && scan.frontier != noId) {
            scan.frontier = m_cluster.firstNodeWithRoom(scan.frontier, roomOf(m_shape->requests));
            if (scan.frontier == noId)
                break;
            const Answer answer = ask(scan.frontier);
            if (answer == Answer::Yes)
                node = scan.frontier;
            else if (answer == Answer::NotNow)
                scan.retry.push_back(scan.frontier++);
            else
                ++scan.frontier;
        }
        if (node == noId)
            return false;

        m_cluster.addPod(node, *m_shape);
        m_onNodes.emplace_back(node, m_shape);
        m_result.onNodes.emplace_back(node, assigned());
        for (Scan& other : m_nodeScans)
            if (const auto at = std::ranges::lower_bound(other.retry, node);
                node < other.frontier && (at == other.retry.end() || *at != node))
                other.retry.insert(at, node);
        return true;
    }

    // addToInflightNode: the one with the fewest pods. It grows while any type has room, whatever that costs.
    bool placeOnClaim(Scan& scan) {
        Verdict verdict;
        const auto ask = [&](Id claim) {
            verdict = m_judge.ask(m_result.claims[claim]);
            return verdict.options ? Answer::Yes : verdict.mayChange ? Answer::NotNow : Answer::No;
        };
        Id claim = firstYes(scan.retry, ask);
        while (claim == noId) {
            scan.frontier = m_order.firstFit(scan.frontier, roomOf(m_shape->requests));
            if (scan.frontier == noId)
                return false;
            const Answer answer = ask(scan.frontier);
            if (answer == Answer::Yes) {
                claim = scan.frontier;
                break;
            }
            if (answer == Answer::NotNow)
                scan.retry.push_back(scan.frontier);
            scan.frontier = m_order.after(scan.frontier);
        }
        commit(claim, std::move(verdict));
        return true;
    }

    // addToNewNodeClaim: the first pool by weight that takes it. Prices play no part.
    Opened openClaim() {
        for (Id id = 0; id < m_cluster.pools.size(); ++id) {
            Pool& pool = m_cluster.pools[id];
            Headroom& headroom = m_headroom[id];
            Verdict verdict{.reason = Reason::StaticPool};
            if (!pool.spec().replicas) {
                m_blank.pool = id;
                m_blank.options = &pool.opening(headroom.amounts);
                m_blank.total = pool.overhead();
                m_blank.ports = pool.daemonPorts();
                verdict = m_judge.ask(m_blank);
            }
            if (headroom.nodes <= 0 && (verdict.options || verdict.reason == Reason::Reservation))
                verdict = {.reason = Reason::NodeLimit};
            if (verdict.options) {
                Claim& claim = m_result.claims.emplace_back(m_blank);
                claim.host = m_cluster.topology.addHost({});
                claim.headroom = headroom.amounts;
                commit(nextId(m_result.claims) - 1, std::move(verdict));
                chargeLargestSurvivor(pool, claim, headroom);
                return Opened::Yes;
            }
            m_log.note(id, verdict, headroom.amounts);
            // A reserved instance may come free, so Karpenter waits for it rather than fall back.
            if (verdict.reason == Reason::Reservation)
                return Opened::MustWait;
        }
        return Opened::No;
    }

    /// As subtractMax. No type has a capacity of `nodes`, so one round can take a pool past that limit.
    static void chargeLargestSurvivor(const Pool& pool, const Claim& claim, Headroom& headroom) {
        if (headroom.amounts.empty())
            return;
        const BitSet survivors = pool.survivors(*claim.options, claim.total);
        auto left = headroom.amounts.begin();
        for (const auto& [name, limit] : pool.spec().limits) {
            const TypeIndex::AmountColumn& capacity = pool.types().capacity(name);
            std::int64_t largest = 0;
            survivors.forEach([&](std::size_t type) { largest = std::max(largest, capacity[type]); });
            *left++ -= largest;
        }
    }

    void commit(Id id, Verdict verdict) {
        Claim& claim = m_result.claims[id];
        m_judge.commit(claim, std::move(verdict));
        const TypeOptions& options = *claim.options;
        claim.pods.push_back(assigned());
        m_cluster.topology.countPod(*m_shape, {claim.host, options.rules, m_cluster.pools[claim.pool].taints()}, 1);
        const Room room{options.mostRoom[cpuSlot] - claim.total[cpuSlot],
                        options.mostRoom[memorySlot] - claim.total[memorySlot]};
        const bool open = room.holds(m_smallest) && options.mostRoom[podsSlot] > claim.total[podsSlot];
        m_order.grow(id, open ? std::optional(room) : std::nullopt, m_claimScans);
    }

    Assigned assigned() { return {m_placing.pod, m_placing.attempt, m_log.refusals()}; }

    void takeBack() {
        m_cluster.topology.endRound();
        m_cluster.topology.dropLastHosts(m_result.claims.size());
        for (; !m_onNodes.empty(); m_onNodes.pop_back())
            m_cluster.takeBackPod(m_onNodes.back().first, *m_onNodes.back().second);
    }

    Cluster& m_cluster;
    Judge m_judge;
    RefusalLog m_log;
    std::vector<Headroom> m_headroom;
    ClaimOrder m_order;
    Room m_smallest{std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::max()};
    RoundResult m_result;
    std::vector<std::pair<Id, const Shape*>> m_onNodes;

    const Shape* m_shape = nullptr;
    bool m_heedsShields = false;
    Assigned m_placing;
    std::vector<Scan> m_nodeScans; ///< For each attempt that the shape has reached.
    std::vector<Scan> m_claimScans;
    Claim m_blank; ///< Reused, so that asking a pool allocates nothing.
};

} // namespace

RoundResult runRound(Cluster& cluster, std::vector<Queued> pods, std::size_t mostClaims, Reservations mode,
                     const Control& control) {
    return Round(cluster, mode).run(std::move(pods), mostClaims, control);
}

} // namespace cutlist::schedule
