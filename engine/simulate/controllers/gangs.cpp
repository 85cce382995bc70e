#include "simulate/controllers/gangs.h"

#include "core/wording.h"
#include "model/gang.h"
#include "model/hold.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cutlist::simulate {

Gangs::Gangs(Fleet& fleet, const std::vector<PodRun>& demand) : m_fleet(fleet) {
    std::map<const PodSet*, std::size_t> places;
    std::vector<Id> later;
    Id next = 0;
    for (const PodRun& run : demand) {
        const Id first = std::exchange(next, next + static_cast<Id>(run.count));
        const PodSet& set =
            fleet.project.workloads[static_cast<std::size_t>(run.workload)].sets[static_cast<std::size_t>(run.set)];
        if (!set.gang)
            continue;
        const auto [place, isNew] = places.try_emplace(&set, m_sets.size());
        Members& members = isNew ? m_sets.emplace_back(Members{run.workload, &set}) : m_sets[place->second];
        const bool waits = set.followsLeader && run.role == PodRun::Role::Plain && run.nodeName.empty() &&
                           run.created == 0 && !run.shift && run.spec->ignoredBecause.empty();
        for (Id pod = first; pod < next; ++pod) {
            members.pods.push_back(pod);
            if (waits)
                members.unmade.push_back(later.emplace_back(pod));
        }
    }
    for (Members& members : m_sets)
        std::ranges::reverse(members.unmade);
    if (!later.empty())
        std::erase_if(fleet.waiting,
                      [&](const WaitingPod& waiting) { return std::ranges::binary_search(later, waiting.pod); });
}

std::vector<Id> Gangs::nodesOfPods() const {
    std::vector<Id> nodes(m_fleet.pods.size(), noId);
    for (Id node = 0; node < m_fleet.nodes.size(); ++node)
        if (!m_fleet.nodes[node].removed)
            for (const schedule::Assigned& assigned : m_fleet.nodes[node].pods)
                nodes[assigned.pod] = node;
    return nodes;
}

Gangs::Copy Gangs::copyOf(const Members& members, std::size_t place) {
    const PodSet& set = *members.set;
    return {set.gang.get(), set.perGang > 0 ? set.firstReplica + static_cast<std::int64_t>(place) / set.perGang : 0};
}

// LeaderWorkerSet's pod controller, under LeaderReady or an exclusive topology.
bool Gangs::act() {
    if (std::ranges::all_of(m_sets, &std::vector<Id>::empty, &Members::unmade))
        return false;
    const std::vector<Id> nodes = nodesOfPods();
    std::set<Copy> led;
    for (const Members& members : m_sets) {
        std::size_t placed = 0;
        for (const Id pod : members.pods)
            if (!members.set->followsLeader && nodes[pod] != noId)
                led.insert(copyOf(members, placed++));
    }
    bool acted = false;
    for (Members& members : m_sets) {
        for (std::vector<Id>& unmade = members.unmade;
             !unmade.empty() && led.contains(copyOf(members, members.pods.size() - unmade.size())); unmade.pop_back()) {
            m_fleet.waiting.push_back({unmade.back()});
            acted = true;
        }
    }
    return acted;
}

/// Pods that a rollout has removed or never made are in no gang. Of the rest, those with a node fill the first copies.
void Gangs::forgetRemoved(const std::vector<Id>& nodes) {
    std::vector<bool> pending(nodes.size());
    for (const WaitingPod& waiting : m_fleet.waiting)
        pending[waiting.pod] = true;
    for (const Id pod : m_fleet.ignored)
        pending[pod] = true;
    for (Members& members : m_sets) {
        for (const Id pod : members.unmade)
            pending[pod] = true;
        std::erase_if(members.pods, [&](Id pod) { return nodes[pod] == noId && !pending[pod]; });
        std::ranges::stable_sort(members.pods, {},
                                 [&](Id pod) { return std::pair(nodes[pod] == noId, !m_fleet.pods[pod].running); });
    }
}

std::int64_t Gangs::Tally::minimum(const Gang& gang) const {
    return gang.minimum > 0 ? gang.minimum : pods;
}

// One that runs with all the pods that it has left has started, and some have finished.
bool Gangs::Tally::isShort(const Gang& gang) const {
    return placed < minimum(gang) && (placed < pods || !running);
}

std::vector<PendingPods> Gangs::finish() {
    if (m_sets.empty())
        return {};
    const std::vector<Id> nodes = nodesOfPods();
    forgetRemoved(nodes);
    std::map<Copy, Tally> tallies;
    for (const Members& members : m_sets) {
        for (std::size_t place = 0; place < members.pods.size(); ++place) {
            const Id pod = members.pods[place];
            Tally& tally = tallies[copyOf(members, place)];
            ++tally.pods;
            tally.placed += nodes[pod] == noId ? 0 : 1;
            tally.running = tally.running || m_fleet.pods[pod].running;
        }
    }

    std::vector<PendingPods> held;
    const auto add = [&](int workload, Id pod, const Hold& hold) {
        const PodSpecPtr& spec = m_fleet.pods[pod].shape->spec;
        if (held.empty() || held.back().workload != workload || held.back().spec != spec ||
            held.back().hold->reason != hold.reason)
            held.push_back({.workload = workload, .spec = spec, .hold = std::make_shared<const Hold>(hold)});
        ++held.back().count;
    };
    struct Loss {
        int workload = 0;
        Hold hold;
        std::vector<Id> nodes = {};
    };
    std::vector<Loss> losses;
    std::map<const Gang*, std::size_t> lossOf;
    for (const Members& members : m_sets) {
        const Gang& gang = *members.set->gang;
        for (std::size_t place = 0; place < members.pods.size(); ++place) {
            const Id pod = members.pods[place];
            const Tally& tally = tallies.at(copyOf(members, place));
            if (nodes[pod] == noId || !tally.isShort(gang))
                continue;
            const Hold hold{.reason = Hold::Reason::Gang,
                            .subject = gang.name,
                            .placed = tally.placed,
                            .minimum = tally.minimum(gang)};
            add(members.workload, pod, hold);
            m_fleet.unbind(nodes[pod], pod);
            const auto [loss, isNew] = lossOf.try_emplace(&gang, losses.size());
            if (isNew)
                losses.push_back({members.workload, hold});
            losses[loss->second].nodes.push_back(nodes[pod]);
        }
        for (const Id pod : members.unmade)
            add(members.workload, pod, {Hold::Reason::Leader});
    }
    for (const Loss& loss : losses)
        noteIdle(loss.workload, loss.hold, loss.nodes);
    return held;
}

void Gangs::noteIdle(int index, const Hold& hold, const std::vector<Id>& nodes) {
    const Workload& workload = m_fleet.project.workloads[static_cast<std::size_t>(index)];
    const auto idle = std::ranges::count_if(std::set(nodes.begin(), nodes.end()),
                                            [&](Id node) { return m_fleet.nodes[node].pods.empty(); });
    m_fleet.findings.push_back(
        {Severity::Warning, "gang-incomplete",
         fmt::format("{} needs {} at once and has a place for {}, so none runs; the bill has {} as idle",
                     hold.subject.empty() ? "a gang of " + workload.name : hold.subject, sayCount(hold.minimum, "pod"),
                     sayCount(hold.placed), idle > 0 ? sayCount(idle, "node") + " for them" : "their room"),
         "make room for the whole gang, or lower its size; a Kueue quota holds it back until all of it fits",
         workload.origin.location, workload.name});
}

} // namespace cutlist::simulate
