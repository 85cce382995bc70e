#include "simulate/controllers/workload_controllers.h"

#include "core/wording.h"
#include "model/count_or_percent.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::simulate {
namespace {

using Role = PodRun::Role;

} // namespace

WorkloadControllers::WorkloadControllers(Fleet& fleet, const std::vector<PodRun>& demand) : m_fleet(fleet) {
    std::vector<std::pair<int, Id>> rolled;
    std::vector<std::int64_t> replicas(fleet.project.workloads.size());
    m_roles.reserve(fleet.pods.size());
    for (const PodRun& run : demand) {
        const Id first = nextId(m_roles);
        m_roles.insert(m_roles.end(), static_cast<std::size_t>(run.count), run.role);
        // Those of a shift that is yet to come are no part of a rollout.
        if (run.role != Role::Outdated && (run.role != Role::Plain || !run.shift || !run.nodeName.empty()))
            replicas[static_cast<std::size_t>(run.workload)] += run.count;
        if (run.role == Role::InTurn)
            for (Id pod = first; pod < m_roles.size(); ++pod)
                m_progress[run.workload].inTurn.push_back(pod);
        else if (run.role != Role::Plain)
            rolled.emplace_back(run.turn, first);
    }
    std::ranges::sort(rolled);
    for (const auto& [turn, pod] : rolled) {
        Progress& progress = m_progress[fleet.pods[pod].workload];
        (isSuccessor(pod) ? progress.successors : progress.outdated).push_back(pod);
    }
    for (auto& [index, progress] : m_progress) {
        const auto workload = static_cast<std::size_t>(index);
        const UpdateStrategy update = fleet.project.workloads[workload].update.value_or(UpdateStrategy());
        progress.replicas = replicas[workload];
        progress.surge = scaledCount(update.maxSurge, progress.replicas, Rounding::Up);
        progress.mayBeUnavailable = std::max<std::int64_t>(
            scaledCount(update.maxUnavailable, progress.replicas, Rounding::Down), progress.surge == 0 ? 1 : 0);
    }
    const auto comesLater = [this](Id pod) { return isSuccessor(pod) || m_roles[pod] == Role::InTurn; };
    std::erase_if(fleet.waiting, [&](const WaitingPod& waiting) { return comesLater(waiting.pod); });
    std::erase_if(fleet.ignored, comesLater);
}

bool WorkloadControllers::act() {
    if (m_progress.empty())
        return false;
    std::map<int, std::int64_t> unplaced;
    const auto count = [&](Id pod) {
        if (m_roles[pod] != Role::Outdated)
            ++unplaced[m_fleet.pods[pod].workload];
    };
    std::ranges::for_each(m_fleet.waiting, count, &WaitingPod::pod);
    std::ranges::for_each(m_fleet.ignored, count);

    bool acted = false;
    for (auto& [workload, progress] : m_progress) {
        const auto found = unplaced.find(workload);
        const std::int64_t pending = found == unplaced.end() ? 0 : found->second;
        if (progress.inTurn.empty()) {
            acted = roll(progress, pending) || acted;
        } else if (pending == 0) {
            make(progress.inTurn);
            acted = true;
        }
    }
    if (!m_removedUnbound.empty()) {
        std::ranges::sort(m_removedUnbound);
        const auto removed = [this](Id pod) { return std::ranges::binary_search(m_removedUnbound, pod); };
        std::erase_if(m_fleet.waiting, [&](const WaitingPod& waiting) { return removed(waiting.pod); });
        std::erase_if(m_fleet.ignored, removed);
        m_removedUnbound.clear();
    }
    return acted;
}

/// Kubernetes' deployment/rolling.go. A StatefulSet's update is the same with no surge and one pod unavailable.
bool WorkloadControllers::roll(Progress& progress, std::int64_t unavailable) {
    const auto total = [&] {
        return progress.replicas - std::ssize(progress.successors) + std::ssize(progress.outdated);
    };
    for (bool acted = false;; acted = true) {
        if (!progress.successors.empty() && total() < progress.replicas + progress.surge) {
            make(progress.successors);
            ++unavailable;
        } else if (!progress.outdated.empty() &&
                   total() - unavailable > progress.replicas - progress.mayBeUnavailable) {
            remove(progress.outdated.front());
            progress.outdated.pop_front();
            ++progress.replaced;
        } else {
            return acted;
        }
    }
}

void WorkloadControllers::make(std::deque<Id>& pods) {
    const Id pod = pods.front();
    pods.pop_front();
    if (m_fleet.pods[pod].shape->spec->ignoredBecause.empty())
        m_fleet.waiting.push_back({pod});
    else
        m_fleet.ignored.push_back(pod);
}

void WorkloadControllers::remove(Id pod) {
    if (const Id node = nodeOf(pod); node != noId)
        m_fleet.unbind(node, pod);
    else
        m_removedUnbound.push_back(pod);
}

Id WorkloadControllers::nodeOf(Id pod) {
    // Old pods seldom move, so where they were last seen is nearly always right.
    if (!m_lastSeenOn.empty()) {
        const Id node = m_lastSeenOn[pod];
        if (node != noId ? std::ranges::count(m_fleet.nodes[node].pods, pod, &schedule::Assigned::pod) > 0
                         : std::ranges::count(m_fleet.waiting, pod, &WaitingPod::pod) > 0)
            return node;
    }
    m_lastSeenOn.assign(m_fleet.pods.size(), noId);
    for (Id node = 0; node < m_fleet.nodes.size(); ++node)
        for (const schedule::Assigned& assigned : m_fleet.nodes[node].pods)
            m_lastSeenOn[assigned.pod] = node;
    return m_lastSeenOn[pod];
}

std::vector<Rollout> WorkloadControllers::finish() {
    std::map<int, std::shared_ptr<const Refusals>> refusals;
    for (const WaitingPod& waiting : m_fleet.waiting)
        refusals.try_emplace(m_fleet.pods[waiting.pod].workload, waiting.refusals);

    std::vector<Rollout> rollouts;
    for (auto& [index, progress] : m_progress) {
        const Workload& workload = m_fleet.project.workloads[static_cast<std::size_t>(index)];
        const std::int64_t left = std::ssize(progress.outdated);
        if (progress.replaced + left > 0)
            rollouts.push_back({index, progress.replaced, left});
        if (left > 0)
            m_fleet.findings.push_back({Severity::Warning, "rollout-stuck",
                                        fmt::format("the rollout of {} is stuck: new pods are pending, so it keeps {}",
                                                    workload.name, sayCount(left, "old pod")),
                                        "make room for the new pods, or let more of the old be unavailable",
                                        workload.origin.location});
        if (!progress.inTurn.empty())
            m_fleet.findings.push_back(
                {Severity::Info, "pods-wait-their-turn",
                 fmt::format("{} starts its pods in order, so the one that is pending holds back {}", workload.name,
                             sayCount(std::ssize(progress.inTurn), "pod")),
                 "set podManagementPolicy: Parallel, if they need no order", workload.origin.location});
        for (const Id pod : progress.inTurn)
            m_fleet.waiting.push_back({pod, refusals[index]});
    }
    return rollouts;
}

} // namespace cutlist::simulate
