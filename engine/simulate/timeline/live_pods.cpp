#include "core/wording.h"
#include "simulate/device_pods.h"
#include "simulate/timeline/chance.h"
#include "simulate/timeline/live_cluster.h"
#include "simulate/timeline/logged_devices.h"
#include "simulate/timeline/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace cutlist::simulate {

using namespace schedule;

// GetNonzeroRequests
Room unstatedOf(const Shape& shape) {
    return {shape.requests[cpuSlot] == 0 ? 100 : 0, shape.requests[memorySlot] == 0 ? 200 << 20 : 0};
}

void LiveCluster::createPod(const LivePod& made, PodLife::Start start) {
    if (m_freePods.empty()) {
        m_freePods.push_back(nextId(pods));
        pods.emplace_back();
        m_fleet->pods.emplace_back();
    }
    if (std::ssize(pods) > maxPods || std::ssize(log.pods) >= maxPodLives) {
        const Workload& workload = *workloads[forms[made.form].workload].spec;
        throw InputError(workload.origin.location,
                         fmt::format("{} takes the replay past its limit of {}", workload.name,
                                     std::ssize(pods) > maxPods ? sayCount(maxPods, "pod") + " at once"
                                                                : sayCount(maxPodLives, "pod") + " in all"),
                         "lower its demand, or replay a shorter span");
    }
    const Id id = m_freePods.back();
    m_freePods.pop_back();
    enrol(id, made, start);
    // slowStartBatch: one pod, then two, then four. Workloads that are scaled together are scaled one after another.
    if (m_burst.at != now())
        m_burst = {.at = now()};
    if (const int workload = forms[made.form].workload; std::exchange(m_burst.workload, workload) != workload) {
        ++m_burst.workloads;
        m_burst.pods = 0;
    }
    pods[id].batch =
        static_cast<int>(std::bit_width(++m_burst.pods)) + (start == PodLife::Start::Successor ? 0 : m_burst.workloads);
    ungate(id);
}

void LiveCluster::admitPod(Id id, const FlavorNames& flavors) {
    LivePod& pod = pods[id];
    if (const auto flavored = forms[pod.form].flavored.find(flavors); flavored != forms[pod.form].flavored.end()) {
        pod.form = flavored->second;
        m_fleet->pods[id] = fleetPodOf(id);
    }
    pod.gated = false;
    if (pod.awaitsLeader)
        noteHold(id, {Hold::Reason::Leader});
    ungate(id);
}

void LiveCluster::ungate(Id id) {
    const LivePod& pod = pods[id];
    const bool held = pod.gated || pod.awaitsLeader;
    log.pods[pod.row].ungatedAt = held ? never : now();
    if (!held && forms[pod.form].spec->ignoredBecause.empty())
        requeue(id);
}

void LiveCluster::noteHold(Id id, const Hold& hold) {
    const int podTemplate = formOf(id).podTemplate;
    const auto [last, isNew] = m_lastGates.try_emplace(podTemplate, log.gates.size());
    if (!isNew && log.gates[last->second].hold == hold && log.gates[last->second].at >= log.stages.back().first)
        return;
    last->second = log.gates.size();
    log.gates.push_back({now(), podTemplate, hold});
}

// syncJob sets a Job's startTime when it is resumed, and its deadline counts from that.
void LiveCluster::resumeJob(int workload, int job) {
    if (const auto found = workloads[workload].jobs.find(job); found != workloads[workload].jobs.end())
        found->second.startedAt = std::min(found->second.startedAt, now());
    noteWorkload(workload);
}

void LiveCluster::requeue(Id id) {
    const LivePod& pod = pods[id];
    forms[pod.form].pending.emplace(pod.row, id);
    pendingForms.insert(pod.form);
    if (m_backingOff.erase(pod.row) > 0)
        forms[pod.form].refusedAt = 0;
    ++edits;
}

void LiveCluster::unlist(Id id) {
    if (PodForm& form = forms[pods[id].form]; form.pending.erase(pods[id].row) > 0 && form.pending.empty()) {
        form.refusedAt = 0;
        pendingForms.erase(pods[id].form);
    }
}

// ErrNoNodesAvailable names no plug-in whose events could help, so the first node wakes no pod. Each comes back when
// its back-off ends: 1 s, doubling to 10 s, and then the second until backoffQueue is flushed.
void LiveCluster::backOffPending() {
    while (!pendingForms.empty()) {
        const auto [row, id] = *forms[*pendingForms.begin()].pending.begin();
        Millis retryAt = std::min(pods[id].unschedulableAt, now());
        for (Millis backoff = 1000; retryAt < now(); backoff = std::min<Millis>(2 * backoff, 10'000))
            retryAt += backoff + 1000;
        unlist(id);
        m_backingOff.emplace(row, id);
        clock.after(retryAt - now(), Timer::Kind::Requeued, row, id);
    }
}

void LiveCluster::enrol(Id id, const LivePod& made, PodLife::Start start) {
    const PodForm& form = forms[made.form];
    LiveWorkload& workload = workloads[form.workload];
    pods[id] = {.row = static_cast<int>(log.pods.size()),
                .form = made.form,
                .owner = made.owner,
                .ordinal = made.ordinal,
                .copy = made.copy,
                .place = workload.pods.size(),
                .runsFor = made.runsFor,
                .gated = start != PodLife::Start::Initial && queues.ticketOf(form.workload) != nullptr};
    log.pods.push_back({.createdAt = now(), .podTemplate = form.podTemplate, .start = start});
    m_fleet->pods[id] = fleetPodOf(id);
    if (made.owner != noRow)
        workload.pods.push_back(id);
    ++workload.live;
    gangs.enrol(id);
    queues.enrol(id);
    budgets.countHealthy(form.budgets, 0);
    noteWorkload(form.workload);
}

// byCPUAndMemoryDescending: pods of one size go by their creation in whole seconds, and then by UID.
FleetPod LiveCluster::fleetPodOf(Id id) const {
    const LivePod& pod = pods[id];
    const PodForm& form = forms[pod.form];
    const auto second = static_cast<std::uint64_t>(log.pods[pod.row].createdAt / 1000);
    const std::uint64_t uid = m_inInputOrder && second == 0 ? 0 : drawn(log.seed, Draw::PodUid, pod.row) >> 32;
    FleetPod seen{form.shape, workloads[form.workload].index, form.rank};
    seen.unprotected = pod.unprotected;
    seen.arrival = second << 32 | uid;
    return seen;
}

void LiveCluster::shuffleFirstPods() {
    if (!std::exchange(m_inInputOrder, false))
        return;
    for (Id id = 0; id < pods.size(); ++id)
        if (pods[id].row != noRow)
            m_fleet->pods[id] = fleetPodOf(id);
    for (const int node : standing)
        m_fleet->touch(order.idOf(node));
    revise();
}

void LiveCluster::markUnschedulable(Id id) {
    pods[id].unschedulableAt = now();
    batcher.addTrigger(now());
    revise();
}

/// Takes an unbound pod out of kube-scheduler's queue and Karpenter's.
void LiveCluster::dequeue(Id id) {
    LivePod& pod = pods[id];
    if (pod.unschedulableAt != never)
        batcher.removeTrigger(std::exchange(pod.unschedulableAt, never));
    PodForm& form = forms[pod.form];
    if (const int node = std::exchange(pod.nominatedTo, noRow); node != noRow) {
        m_fleet->cluster.removePod(order.idOf(node), form.roomOnly);
        m_fleet->touch(order.idOf(node));
        nominees.erase(pod.row);
        notices.openings.push_back(node);
    }
    unlist(id);
    m_backingOff.erase(pod.row);
    revise();
}

void LiveCluster::nominate(Id id, int node) {
    dequeue(id);
    LivePod& pod = pods[id];
    PodForm& form = forms[pod.form];
    if (node == noRow) {
        requeue(id);
        form.refusedAt = 0;
        return markUnschedulable(id);
    }
    pod.nominatedTo = node;
    m_fleet->cluster.addPod(order.idOf(node), form.roomOnly);
    m_fleet->touch(order.idOf(node));
    nominees.emplace(pod.row, id);
}

void LiveCluster::bind(Id id, int node) {
    dequeue(id);
    seat(id, node);
    notePodEvent(node);
    unsettle();
    LivePod& pod = pods[id];
    const PodForm& form = forms[pod.form];
    pod.awaitsGang = gangs.holds(id);
    if (!pod.awaitsGang)
        startPod(id);
    if (form.spec->doNotDisrupt && form.spec->protectedSeconds > 0)
        clock.after(form.spec->protectedSeconds * 1000, Timer::Kind::Unprotected, pod.row, id);
}

void LiveCluster::startPod(Id id) {
    const LivePod& pod = pods[id];
    clock.after(workloads[formOf(id).workload].timeline->podReady, Timer::Kind::PodReady, pod.row, id);
    clock.after(pod.runsFor, Timer::Kind::PodFinished, pod.row, id);
}

void LiveCluster::seat(Id id, int node) {
    LivePod& pod = pods[id];
    LiveNode& host = nodes[node];
    // Its volumes are made in the zone where it first runs.
    if (const PodForm& loose = forms[pod.form];
        host.zone != noRow && host.zone < std::ssize(loose.inZone) && pod.owner != noRow) {
        std::vector<int>& zones = workloads[loose.workload].volumeZones;
        zones.resize(std::max<std::size_t>(zones.size(), pod.ordinal + 1), noRow);
        zones[pod.ordinal] = host.zone;
        pod.form = loose.inZone[host.zone];
        m_fleet->pods[id] = fleetPodOf(id);
    }
    pod.node = log.pods[pod.row].node = node;
    log.pods[pod.row].boundAt = now();
    const Id place = order.idOf(node);
    const Shape& shape = *forms[pod.form].shape;
    m_fleet->bind(place, {id});
    if (shape.spec->devices) {
        PlannedNode& logged = log.nodes[node].node;
        PlannedNode described{.existing = logged.existing, .type = logged.type};
        describeDevices(*m_fleet, place, described);
        logged.type = described.type;
        if (described.devices)
            logDevices(logged, *described.devices);
    }
    // The pods of a hidden node are in no count.
    if (host.leaving)
        m_fleet->cluster.topology.countPod(shape, m_fleet->cluster.node(place).site, -1);
    host.pods.push_back(id);
    countOnNode(id, 1, 0);
}

void LiveCluster::countOnNode(Id id, int live, int ending) {
    const LivePod& pod = pods[id];
    PodForm& form = forms[pod.form];
    auto entry = std::ranges::lower_bound(form.bound, pod.node, {}, &PodForm::Presence::node);
    if (entry == form.bound.end() || entry->node != pod.node)
        entry = form.bound.insert(entry, {pod.node});
    entry->live += live;
    entry->ending += ending;
    if (entry->live + entry->ending == 0)
        form.bound.erase(entry);
    LiveNode& host = nodes[pod.node];
    const Room unstated = unstatedOf(*form.shape);
    host.unstated.cpu += unstated.cpu * (live + ending);
    host.unstated.memory += unstated.memory * (live + ending);
    if (host.draining)
        notices.drains.push_back(pod.node);
}

// podevents.Controller
void LiveCluster::notePodEvent(int node) {
    constexpr Millis merged = 10'000;
    if (Millis& last = nodes[node].lastPodEventAt; last == never || now() - last >= merged)
        last = now();
}

void LiveCluster::noteWorkload(int workload) {
    if (notices.workloads.empty() || notices.workloads.back() != workload)
        notices.workloads.push_back(workload);
    ++edits;
}

void LiveCluster::makeReady(Id id) {
    LivePod& pod = pods[id];
    const PodForm& form = forms[pod.form];
    LiveWorkload& workload = workloads[form.workload];
    pod.ready = true;
    log.pods[pod.row].readyAt = now();
    ++workload.ready;
    // A budget's status is written just afterwards, so what looks at the same time still finds it closed.
    if (!form.budgets.empty())
        clock.after(1, Timer::Kind::PodHealthy, pod.row, id);
    else
        pod.healthy = true;
    noteWorkload(form.workload);
    if (const auto& update = workload.spec->update; update && update->minReadySeconds > 0)
        clock.after(std::min(update->minReadySeconds, log.span) * 1000, Timer::Kind::PodAvailable, pod.row, id);
    else
        pod.available = true;
}

void LiveCluster::makeHealthy(Id id) {
    budgets.countHealthy(formOf(id).budgets, std::exchange(pods[id].healthy, true) ? 0 : 1);
}

void LiveCluster::makeAvailable(Id id) {
    pods[id].available = true;
    noteWorkload(formOf(id).workload);
}

void LiveCluster::unprotect(Id id) {
    m_fleet->pods[id].unprotected = pods[id].unprotected = true;
    m_fleet->touch(order.idOf(pods[id].node));
    countOnNode(id, 0, 0);
    revise();
}

void LiveCluster::endPod(Id id, PodLife::Ending how, Millis grace) {
    LivePod& pod = pods[id];
    const PodForm& form = forms[pod.form];
    LiveWorkload& workload = workloads[form.workload];
    log.pods[pod.row].endingAt = now();
    log.pods[pod.row].endedBy = how;
    if (!pod.unnoticed)
        workload.ended.push_back({pod, how});
    --workload.live;
    gangs.leave(id);
    queues.leave(id);
    workload.ready -= pod.ready ? 1 : 0;
    budgets.countHealthy(form.budgets, pod.healthy ? -1 : 0);
    pod.ready = pod.healthy = pod.available = false;
    pod.ending = true;
    noteWorkload(form.workload);
    if (pod.node == noRow) {
        dequeue(id);
        return removePod(id);
    }

    const Id place = order.idOf(pod.node);
    if (nodes[pod.node].leaving)
        m_fleet->cluster.topology.countPod(*form.shape, m_fleet->cluster.node(place).site, 1);
    m_fleet->unbind(place, id);
    m_fleet->cluster.addPod(place, form.roomOnly);
    countOnNode(id, -1, 1);
    endingPods.emplace(pod.row, id);
    notePodEvent(pod.node);
    revise();
    if (const Millis exit = std::min({grace, workload.timeline->podExit, form.spec->graceSeconds * 1000}); exit > 0)
        clock.after(exit, Timer::Kind::PodGone, pod.row, id);
    else if (pod.unnoticed)
        vacate(id);
    else
        removePod(id);
}

// The node lifecycle controller taints a silent node, and its pods are deleted when their toleration runs out.
void LiveCluster::losePod(Id id, Millis noticedAfter) {
    pods[id].unnoticed = true;
    clock.after(noticedAfter, Timer::Kind::PodGone, pods[id].row, id);
    endPod(id, PodLife::Ending::Lost, 0);
}

void LiveCluster::vacate(Id id) {
    LivePod& pod = pods[id];
    m_fleet->cluster.removePod(order.idOf(pod.node), forms[pod.form].roomOnly);
    m_fleet->touch(order.idOf(pod.node));
    std::erase(nodes[pod.node].pods, id);
    countOnNode(id, 0, -1);
    endingPods.erase(pod.row);
    notices.openings.push_back(pod.node);
    noteIfEmpty(std::exchange(pod.node, noRow));
    log.pods[pod.row].goneAt = now();
}

void LiveCluster::removePod(Id id) {
    LivePod& pod = pods[id];
    const PodForm& form = forms[pod.form];
    if (pod.unnoticed)
        workloads[form.workload].ended.push_back({pod, PodLife::Ending::Lost});
    else if (pod.node != noRow)
        vacate(id);
    else
        log.pods[pod.row].goneAt = now();
    if (pod.owner != noRow) {
        std::vector<Id>& siblings = workloads[form.workload].pods;
        siblings[pod.place] = siblings.back();
        pods[siblings.back()].place = pod.place;
        siblings.pop_back();
    }
    pod.row = noRow;
    m_freePods.push_back(id);
    noteWorkload(form.workload);
    unsettle();
}

void LiveCluster::scale(int index, std::int64_t replicas, ReplicaChange::By by) {
    LiveWorkload& workload = workloads[index];
    if (std::exchange(workload.replicas, replicas) == replicas)
        return;
    log.replicas.push_back({now(), index, replicas, by});
    queues.resize(index);
    for (const int form : workload.forms)
        budgets.countHealthy(forms[form].budgets, 0);
    noteWorkload(index);
}

void LiveCluster::restart(int workload) {
    workloads[workload].revision += workloads[workload].spec->update ? 1 : 0;
    noteWorkload(workload);
}

void LiveCluster::unsettle() {
    ++unsettlings;
    unsettledAt = now();
    revise();
}

void LiveCluster::publishBudgets() {
    if (budgets.publish(*m_fleet->live))
        revise();
}

// GetPendingPods, and CurrentlyReschedulablePods of the nodes that are marked for deletion.
void LiveCluster::showToKarpenter() {
    publishBudgets();
    order.sortStarting();
    if (std::exchange(m_shownAt, revision) == revision)
        return;
    std::vector<WaitingPod>& waiting = m_fleet->waiting;
    waiting.clear();
    for (const int form : pendingForms)
        for (const auto& [row, id] : forms[form].pending)
            waiting.push_back({id});
    for (const auto& [row, id] : m_backingOff)
        waiting.push_back({id});
    const auto isStuck = [&](const LivePod& pod, const PodForm& form) {
        if (form.spec->doNotDisrupt && !pod.unprotected)
            return true;
        return !form.staysInDrain && !form.budgets.empty() &&
               (form.budgets.size() > 1 || neverAllowsEviction(project().disruptionBudgets[form.budgets.front()]));
    };
    for (const int node : leavingNodes) {
        for (const Id id : nodes[node].pods) {
            const PodForm& form = formOf(id);
            if (form.spec->ignoredBecause.empty() &&
                (pods[id].ending ? workloads[form.workload].stateful : !isStuck(pods[id], form)))
                waiting.push_back({id});
        }
    }
}

} // namespace cutlist::simulate
