#include "simulate/controllers/preemption.h"

#include "schedule/device_ledger.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

using namespace schedule;

Preemptor::Preemptor(Fleet& fleet, const Control& control)
    : m_fleet(fleet), m_control(control), m_podBudgets(fleet),
      m_lowestPriority(std::numeric_limits<std::int64_t>::max()) {
    for (Id pod = 0; pod < fleet.pods.size(); ++pod)
        m_lowestPriority = std::min(m_lowestPriority, priorityOf(pod));
}

std::int64_t Preemptor::lowestBoundPriority() const {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    for (auto node = m_fleet.nodes.begin(); node != m_fleet.nodes.end() && lowest > m_lowestPriority; ++node)
        for (const Assigned& assigned : node->pods)
            lowest = std::min(lowest, priorityOf(assigned.pod));
    return lowest;
}

bool Preemptor::run() {
    const auto outranks = [this](const WaitingPod& waiting, std::int64_t priority) {
        const Shape* shape = m_fleet.pods[waiting.pod].shape;
        return shape->spec->priority > priority && !m_failed.contains(shape);
    };
    if (std::ranges::none_of(m_fleet.waiting, [&](const auto& waiting) { return outranks(waiting, m_lowestPriority); }))
        return false;

    const std::int64_t lowest = lowestBoundPriority();
    // The scheduler's queue: by priority, and then by age.
    std::map<std::pair<std::int64_t, Id>, WaitingPod> queue;
    const auto enqueue = [&](std::size_t from) {
        const auto kept =
            std::remove_if(m_fleet.waiting.begin() + static_cast<std::ptrdiff_t>(from), m_fleet.waiting.end(),
                           [&](const WaitingPod& waiting) {
                               return outranks(waiting, lowest) &&
                                      queue.try_emplace({-priorityOf(waiting.pod), waiting.pod}, waiting).second;
                           });
        m_fleet.waiting.erase(kept, m_fleet.waiting.end());
    };
    enqueue(0);

    bool bound = false;
    bool budgetsKnown = false;
    std::pair<const Shape*, Id> last{nullptr, 0};
    while (!queue.empty()) {
        m_control.throwIfCancelled();
        WaitingPod waiting = std::move(queue.extract(queue.begin()).mapped());
        const Shape& shape = *m_fleet.pods[waiting.pod].shape;
        Id node = noId;
        if (!m_failed.contains(&shape)) {
            m_fleet.cluster.topology.announce(shape);
            // A replica most likely fits where the last did, or after it.
            if (last.first == &shape)
                node = nodeWithRoom(shape, last.second);
            if (node == noId)
                node = nodeWithRoom(shape, 0);
            if (node == noId && shape.spec->preempts) {
                if (!std::exchange(budgetsKnown, true))
                    m_podBudgets.refresh();
                const std::size_t before = m_fleet.waiting.size();
                node = evictFor(waiting.pod);
                enqueue(before);
            }
        }
        if (node == noId) {
            m_failed.insert(&shape);
            m_fleet.waiting.push_back(std::move(waiting));
            continue;
        }
        m_fleet.bind(node, {waiting.pod, attemptOn(node, shape)});
        last = {&shape, node};
        bound = true;
    }
    return bound;
}

Id Preemptor::attemptOn(Id node, const Shape& shape) {
    Judge judge(m_fleet.cluster);
    for (Id attempt = 0; attempt < shape.attempts.size(); ++attempt) {
        judge.begin(shape, shape.attempts[attempt]);
        if (judge.ask(m_fleet.cluster.node(node)) == Judge::Answer::Yes)
            return attempt;
    }
    return noId;
}

Id Preemptor::nodeWithRoom(const Shape& shape, Id from) {
    const Room wanted{shape.requests[cpuSlot], shape.requests[memorySlot]};
    Id node = m_fleet.cluster.firstNodeWithRoom(from, wanted);
    while (node != noId && attemptOn(node, shape) == noId)
        node = m_fleet.cluster.firstNodeWithRoom(node + 1, wanted);
    return node;
}

// pickOneNodeForPreemption
std::optional<std::pair<Id, Preemptor::Victims>> Preemptor::leastHarm(Id pod, const std::function<bool(Id)>& open) {
    const Shape& shape = *m_fleet.pods[pod].shape;
    const Id nodes = nextId(m_fleet.nodes);
    using Harm = std::tuple<std::int64_t, std::int64_t, std::int64_t, std::size_t, Id>;
    std::optional<std::pair<Harm, Victims>> best;
    // The scheduler stops at this many candidates. It starts at random, and we go on from the last search.
    Id candidatesLeft = std::max<Id>(100, nodes / 10);
    for (Id asked = 0; asked < nodes && candidatesLeft > 0; ++asked) {
        const Id node = m_nextNode++ % nodes;
        if (!m_fleet.cluster.node(node).present || !open(node))
            continue;
        // The scheduler evicts no pod to free a claimed device.
        if (shape.spec->devices && !m_fleet.cluster.devices->offer(m_fleet.cluster.node(node), shape))
            continue;
        auto victims = victimsOn(node, priorityOf(pod), [&] { return attemptOn(node, shape) != noId; });
        if (!victims || victims->empty())
            continue;
        --candidatesLeft;
        Harm harm{0, std::numeric_limits<std::int64_t>::min(), 0, victims->size(), node};
        for (const Id victim : *victims) {
            std::get<0>(harm) += m_podBudgets.guards(*m_fleet.pods[victim].shape) ? 1 : 0;
            std::get<1>(harm) = std::max(std::get<1>(harm), priorityOf(victim));
            // Raised, so that more victims of negative priority never weigh less.
            std::get<2>(harm) += priorityOf(victim) + (std::int64_t{1} << 31);
        }
        if (!best || harm < best->first)
            best.emplace(harm, std::move(*victims));
    }
    if (!best)
        return std::nullopt;
    return std::pair(std::get<4>(best->first), std::move(best->second));
}

std::optional<std::pair<Id, Preemptor::Victims>> Preemptor::choose(Id pod, Id from,
                                                                   const std::function<bool(Id)>& open) {
    m_podBudgets.refresh();
    m_nextNode = from;
    return leastHarm(pod, open);
}

/// Returns the node, with the victims gone; noId when there is none.
Id Preemptor::evictFor(Id pod) {
    const auto chosen = leastHarm(pod, [](Id) { return true; });
    if (!chosen)
        return noId;
    const auto& [node, victims] = *chosen;
    evict(node, victims, m_fleet.project.workloads[static_cast<std::size_t>(m_fleet.pods[pod].workload)].name);
    return node;
}

/// SelectVictimsOnNode: takes all lower pods away, and puts back each that leaves room. It leaves the node as it was.
std::optional<Preemptor::Victims> Preemptor::victimsOn(Id node, std::int64_t priority,
                                                       const std::function<bool()>& fits) {
    Victims lower;
    for (const Assigned& assigned : m_fleet.nodes[node].pods)
        if (priorityOf(assigned.pod) < priority)
            lower.push_back(assigned.pod);
    if (lower.empty())
        return std::nullopt;
    Cluster& cluster = m_fleet.cluster;
    const auto shapeOf = [this](Id pod) -> const Shape& { return *m_fleet.pods[pod].shape; };
    for (const Id pod : lower)
        cluster.removePod(node, shapeOf(pod));
    const bool possible = fits();
    if (possible)
        std::ranges::sort(lower, {}, [&](Id pod) {
            return std::tuple(!m_podBudgets.guards(shapeOf(pod)), -priorityOf(pod), !m_fleet.pods[pod].running,
                              m_fleet.pods[pod].arrival, pod);
        });
    Victims victims;
    for (const Id pod : lower) {
        cluster.addPod(node, shapeOf(pod));
        if (possible && !fits()) {
            cluster.removePod(node, shapeOf(pod));
            victims.push_back(pod);
        }
    }
    for (const Id pod : victims)
        cluster.addPod(node, shapeOf(pod));
    return possible ? std::optional(victims) : std::nullopt;
}

void Preemptor::evict(Id node, const Victims& victims, const std::string& by) {
    for (const Id victim : victims) {
        m_fleet.unbind(node, victim);
        m_fleet.waiting.push_back({victim});
        ++m_evicted[{by, m_fleet.pods[victim].workload}];
    }
}

bool Preemptor::makeRoom(Id node, const PodSpec& spec, const std::string& name, const std::function<bool()>& fits) {
    if (!spec.preempts || spec.priority <= m_lowestPriority)
        return false;
    // The budgets of the first eviction serve for the rest, as a DaemonSet's pods are all made at once.
    if (m_evicted.empty())
        m_podBudgets.refresh();
    const auto victims = victimsOn(node, spec.priority, fits);
    if (victims)
        evict(node, *victims, name);
    return victims.has_value();
}

std::vector<Preemption> Preemptor::record() const {
    std::vector<Preemption> all;
    for (const auto& [parties, pods] : m_evicted)
        all.push_back({parties.first, parties.second, pods});
    return all;
}

} // namespace cutlist::simulate
