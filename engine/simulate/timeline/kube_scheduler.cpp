#include "simulate/timeline/kube_scheduler.h"

#include "simulate/timeline/chance.h"

#include <algorithm>
#include <functional>

namespace cutlist::simulate {

// PrioritySort: by priority, and then by age. Once a pod finds no place, neither would the rest of its form.
void KubeScheduler::sweep(const std::function<bool(int form)>& worthTrying) {
    for (const auto& [row, pod] : std::map(m_cluster.nominees))
        retryNominee(pod);
    // Controllers make their pods side by side, and their requests race, so chance settles the order of near batches.
    using Turn = std::tuple<std::int64_t, Millis, int, std::uint64_t, int>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    const auto enqueue = [&](int index) {
        const PodForm& form = m_cluster.forms[index];
        if (form.pending.empty())
            return;
        const auto [row, pod] = *form.pending.begin();
        const std::uint64_t uid = drawn(m_cluster.log.seed, Draw::PodUid, row);
        turns.emplace(-form.spec->priority, m_cluster.log.pods[row].createdAt,
                      m_cluster.pods[pod].batch + static_cast<int>(uid % 3), uid, index);
    };
    std::ranges::for_each(m_cluster.pendingForms, enqueue);
    while (!turns.empty()) {
        m_cluster.control.throwIfCancelled();
        const int index = std::get<4>(turns.top());
        turns.pop();
        PodForm& form = m_cluster.forms[index];
        if (worthTrying(index) && place(form.pending.begin()->second)) {
            form.refusedAt = 0;
            enqueue(index);
        } else {
            refuse(index);
        }
    }
}

void KubeScheduler::refuse(int index) {
    PodForm& form = m_cluster.forms[index];
    const auto isNew = [this](Id pod) { return m_cluster.pods[pod].unschedulableAt == never; };
    for (auto last = form.pending.rbegin(); last != form.pending.rend() && isNew(last->second); ++last)
        m_cluster.markUnschedulable(last->second);
    form.refusedAt = m_cluster.revision;
}

bool KubeScheduler::mayPreempt(int form) const {
    const PodSpec& spec = *m_cluster.forms[form].spec;
    return spec.preempts && spec.priority > m_cluster.lowestPriority;
}

bool KubeScheduler::mightFit(int form, const std::vector<int>& openings) {
    if (m_picker.relationsOf(form).bind() || mayPreempt(form) || m_cluster.forms[form].spec->devices)
        return m_cluster.forms[form].refusedAt != m_cluster.revision;
    return std::ranges::any_of(openings,
                               [&](int node) { return !m_cluster.nodes[node].gone && m_picker.hasRoom(form, node); });
}

bool KubeScheduler::place(Id pod) {
    if (const int node = m_picker.pick(pod); node != noRow) {
        m_cluster.bind(pod, node);
        return true;
    }
    return mayPreempt(m_cluster.pods[pod].form) && !m_cluster.pods[pod].backingOff && preempt(pod);
}

// evaluateNominatedNode, and PodEligibleToPreemptOthers: the pod waits while its victims exit.
void KubeScheduler::retryNominee(Id pod) {
    const int node = m_cluster.pods[pod].nominatedTo;
    const PodForm& form = m_cluster.formOf(pod);
    schedule::Cluster& cluster = m_cluster.fleet().cluster;
    cluster.removePod(m_cluster.order.idOf(node), form.roomOnly);
    const int found = m_picker.fits(m_cluster.pods[pod].form, node) ? node : m_picker.pick(pod);
    cluster.addPod(m_cluster.order.idOf(node), form.roomOnly);
    const auto isVictim = [&](Id other) {
        return m_cluster.pods[other].ending && m_cluster.formOf(other).spec->priority < form.spec->priority;
    };
    if (found != noRow)
        m_cluster.bind(pod, found);
    else if (!m_picker.admits(m_cluster.pods[pod].form, node) ||
             std::ranges::none_of(m_cluster.nodes[node].pods, isVictim))
        m_cluster.nominate(pod, noRow);
}

// Evaluator.Preempt. Lower pods that are on their way out already are the victims that cost least.
bool KubeScheduler::preempt(Id pod) {
    constexpr Millis backoff = 10'000;
    const int form = m_cluster.pods[pod].form;
    const int row = m_cluster.pods[pod].row;
    const NodeOrder& order = m_cluster.order;
    schedule::Cluster& cluster = m_cluster.fleet().cluster;
    std::vector<Id> exiting;
    for (const auto& [endingRow, other] : m_cluster.endingPods) {
        if (m_cluster.formOf(other).spec->priority < m_cluster.forms[form].spec->priority) {
            cluster.removePod(order.idOf(m_cluster.pods[other].node), m_cluster.formOf(other).roomOnly);
            exiting.push_back(other);
        }
    }
    std::optional<std::pair<Id, Preemptor::Victims>> chosen;
    const auto freed =
        std::ranges::find_if(exiting, [&](Id other) { return m_picker.fits(form, m_cluster.pods[other].node); });
    if (freed != exiting.end()) {
        chosen.emplace(order.idOf(m_cluster.pods[*freed].node), Preemptor::Victims());
    } else if (!m_cluster.joined.empty()) {
        m_cluster.publishBudgets();
        const auto from =
            static_cast<Id>(drawn(m_cluster.log.seed, Draw::PreemptionStart, row) % m_cluster.fleet().nodes.size());
        chosen = m_preemptor.choose(pod, from, [&](Id id) { return m_picker.admits(form, order.rowAt(id)); });
    }
    for (const Id other : exiting)
        cluster.addPod(order.idOf(m_cluster.pods[other].node), m_cluster.formOf(other).roomOnly);
    if (!chosen)
        return false;
    for (const Id victim : chosen->second) {
        m_cluster.log.pods[m_cluster.pods[victim].row].preemptedBy = row;
        m_cluster.endPod(victim, PodLife::Ending::Preempted);
    }
    m_cluster.nominate(pod, order.rowAt(chosen->first));
    m_cluster.pods[pod].backingOff = true;
    m_cluster.clock.after(backoff, Timer::Kind::BackedOff, row, pod);
    return true;
}

} // namespace cutlist::simulate
