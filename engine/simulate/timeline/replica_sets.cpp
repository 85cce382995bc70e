#include "simulate/timeline/replica_sets.h"

#include "model/count_or_percent.h"
#include "simulate/timeline/chance.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace cutlist::simulate {
namespace {

/// logarithmicRankDiff: ages within a factor of two are alike.
int ageBand(Millis age) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(age) * 1'000'000));
}

} // namespace

ReplicaSets::ReplicaSets(LiveCluster& cluster, int workload) : m_cluster(cluster), m_workload(workload) {
    for (const Id id : cluster.workloads[workload].pods) {
        const LivePod& pod = cluster.pods[id];
        Revisions& revisions = m_sets[cluster.formOf(id).set];
        if (!find(pod))
            revisions.insert(std::ranges::upper_bound(revisions, pod.owner, {}, &Revision::number),
                             {pod.owner, pod.form});
        find(pod)->wanted += pod.ending ? 0 : 1;
    }
}

ReplicaSets::Revision* ReplicaSets::find(const LivePod& pod) {
    Revisions& revisions = m_sets[m_cluster.forms[pod.form].set];
    const auto found = std::ranges::find(revisions, pod.owner, &Revision::number);
    return found == revisions.end() ? nullptr : &*found;
}

void ReplicaSets::count() {
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    if (std::exchange(m_spec, workload.spec) != workload.spec)
        for (int set = 0; set < std::ssize(m_spec->sets); ++set)
            if (m_spec->sets[set].perReplica > 0 || m_spec->sets[set].fixed > 0)
                m_sets.try_emplace(set);
    for (auto& [set, revisions] : m_sets) {
        if (revisions.empty() || revisions.back().number != workload.revision)
            revisions.push_back({workload.revision});
        if (set < std::ssize(workload.forms))
            revisions.back().form = workload.forms[set];
        for (Revision& revision : revisions) {
            revision.pods.clear();
            revision.available = revision.ending = revision.unnoticed = 0;
        }
    }
    for (const auto& [pod, how] : workload.ended)
        if (how != PodLife::Ending::ScaledDown && how != PodLife::Ending::RolledOut && pod.owner != noRow)
            if (Revision* revision = find(pod))
                ++revision->owed;
    for (const Id id : workload.pods) {
        const LivePod& pod = m_cluster.pods[id];
        Revision* revision = find(pod);
        if (!revision)
            continue;
        revision->ending += pod.ending ? 1 : 0;
        revision->unnoticed += pod.unnoticed ? 1 : 0;
        revision->available += pod.available ? 1 : 0;
        if (!pod.ending)
            revision->pods.push_back(id);
    }
}

void ReplicaSets::reconcile() {
    count();
    const LiveWorkload& workload = m_cluster.workloads[m_workload];
    for (auto& [set, revisions] : m_sets) {
        std::erase_if(revisions, [&](const Revision& revision) {
            return revision.number != workload.revision && revision.wanted == 0 && revision.pods.empty() &&
                   revision.ending == 0;
        });
        roll(revisions, set < std::ssize(m_spec->sets) ? m_spec->sets[set].podsAt(workload.replicas) : 0);
        for (Revision& revision : revisions)
            manage(revision, revisions);
    }
}

// rolloutRolling and rolloutRecreate
void ReplicaSets::roll(Revisions& revisions, std::int64_t replicas) const {
    Revision& newest = revisions.back();
    const std::span<Revision> old(revisions.begin(), revisions.end() - 1);
    const UpdateStrategy update = m_spec->update.value_or(UpdateStrategy());
    if (old.empty() || update.recreate) {
        for (Revision& revision : old)
            revision.wanted = 0;
        newest.wanted = old.empty() ? replicas : 0;
        return;
    }
    const std::int64_t surge = scaledCount(update.maxSurge, replicas, Rounding::Up);
    const std::int64_t unavailable = scaledCount(update.maxUnavailable, replicas, Rounding::Down);
    const std::int64_t leastAvailable = replicas - std::min(replicas, std::max<std::int64_t>(unavailable, surge == 0));
    const auto availableOf = [](const Revision& revision) { return std::min(revision.available, revision.wanted); };
    for (bool shrunk = true; std::exchange(shrunk, false);) {
        std::int64_t others = 0;
        for (const Revision& revision : old)
            others += revision.wanted;
        newest.wanted = std::min(replicas, std::max(newest.wanted, replicas + surge - others));
        std::int64_t removable = others + availableOf(newest) - leastAvailable;
        const auto shrink = [&](Revision& revision, std::int64_t most) {
            const std::int64_t removed = std::clamp<std::int64_t>(removable, 0, most);
            revision.wanted -= removed;
            removable -= removed;
            shrunk = shrunk || removed > 0;
        };
        for (Revision& revision : old)
            shrink(revision, revision.wanted - availableOf(revision));
        for (Revision& revision : old)
            shrink(revision, revision.wanted);
    }
}

// manageReplicas, with the order of ActivePodsWithRanks. Of several gangs, the last goes first.
void ReplicaSets::manage(Revision& revision, const Revisions& all) {
    using Start = PodLife::Start;
    std::int64_t owed = std::exchange(revision.owed, 0);
    const bool rolling = all.size() > 1 || (revision.number > 1 && revision.pods.empty() && revision.ending == 0 &&
                                            m_spec->update && m_spec->update->recreate);
    for (std::int64_t made = std::ssize(revision.pods) + revision.unnoticed; made < revision.wanted; ++made)
        m_cluster.createPod({.form = revision.form, .owner = revision.number}, owed-- > 0 ? Start::Successor
                                                                               : rolling  ? Start::Rollout
                                                                                          : Start::ScaleUp);
    if (std::ssize(revision.pods) <= revision.wanted)
        return;

    std::map<int, int> siblings;
    for (const Revision& each : all)
        for (const Id id : each.pods)
            ++siblings[m_cluster.pods[id].node];
    using Rank = std::tuple<int, bool, bool, bool, std::int64_t, int, int, std::uint64_t, Id>;
    std::vector<Rank> ranks;
    for (const Id id : revision.pods) {
        const LivePod& pod = m_cluster.pods[id];
        const PodLife& life = m_cluster.log.pods[pod.row];
        const Millis age = m_cluster.now() - (pod.ready ? life.readyAt : life.createdAt);
        ranks.emplace_back(-pod.copy, pod.node != noRow, pod.ready, pod.available,
                           m_cluster.formOf(id).spec->deletionCost, -siblings[pod.node], ageBand(age),
                           drawn(m_cluster.log.seed, Draw::PodUid, pod.row), id);
    }
    std::ranges::sort(ranks);
    const auto ending = &revision == &all.back() ? PodLife::Ending::ScaledDown : PodLife::Ending::RolledOut;
    std::int64_t surplus = std::ssize(ranks) - revision.wanted;
    revision.pods.clear();
    for (const Rank& rank : ranks) {
        if (surplus-- > 0)
            m_cluster.endPod(std::get<Id>(rank), ending);
        else
            revision.pods.push_back(std::get<Id>(rank));
    }
}

} // namespace cutlist::simulate
