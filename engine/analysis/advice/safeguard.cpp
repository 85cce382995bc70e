#include "analysis/advice/safeguard.h"

#include "analysis/whatif/daemons.h"
#include "analysis/whatif/replay.h"
#include "core/text.h"
#include "simulate/planner.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

namespace cutlist::advice {
namespace {

/// A suspended Job has no replicas, but its text says how many it will have.
std::int64_t replicasWhenStarted(const Workload& workload) {
    const bool stated = workload.origin.written && !workload.replicasPath.empty();
    const auto count = stated ? parseInteger(workload.origin.written->at(workload.replicasPath).text()) : std::nullopt;
    return std::max<std::int64_t>(count.value_or(1), 1);
}

/// The project with every idle workload started. Empty when planning that at peak would add no pod.
std::optional<Project> busiestOf(const Project& project, const PlanOptions& options) {
    const auto grows = [&](const Workload& workload) {
        const bool extra = std::ranges::any_of(workload.sets, [](const PodSet& set) { return set.extraAtPeak > 0; });
        return workload.replicas == 0 || (!options.peak && (extra || workload.peakReplicas > workload.replicas));
    };
    if (std::ranges::none_of(project.workloads, grows))
        return std::nullopt;
    Project busiest = project;
    for (Workload& workload : busiest.workloads)
        if (workload.replicas == 0 && workload.peakReplicas.value_or(0) == 0)
            workload.replicas = replicasWhenStarted(workload);
    return busiest;
}

bool hasIdleTemplate(const Workload& workload) {
    return std::ranges::any_of(workload.sets, [&](const PodSet& set) { return set.podsAt(workload.replicas) == 0; });
}

} // namespace

DaemonReach::DaemonReach(const Project& project, const Plan& plan)
    : m_somewhere(project.daemonSets.size()), m_beside(project.workloads.size()) {
    const auto picky = [](const DaemonSet& each) {
        return !each.spec->nodeSelector.empty() || !each.spec->requiredTerms.empty();
    };
    if (std::ranges::none_of(project.daemonSets, picky))
        return;
    using Kind = std::tuple<const InstanceType*, std::string_view, std::string_view, CapacityType>;
    std::map<Kind, std::vector<bool>> known;
    for (const PlannedNode& node : plan.nodes) {
        const NodePool* pool = project.findPool(node.nodePool);
        if (!pool)
            continue;
        const auto [entry, isNew] = known.try_emplace({node.type.get(), node.nodePool, node.zone, node.capacityType},
                                                      project.daemonSets.size());
        std::vector<bool>& here = entry->second;
        if (isNew)
            for (const DaemonSet* daemon :
                 whatif::daemonsOn(project, whatif::labelsOf(project, node, *node.type), pool->taints))
                here[daemon - project.daemonSets.data()] = m_somewhere[daemon - project.daemonSets.data()] = true;
        for (const Placement& pods : node.pods) {
            std::vector<bool>& beside = m_beside[pods.workload];
            if (beside.empty())
                beside = here;
            else
                std::transform(here.begin(), here.end(), beside.begin(), beside.begin(), std::logical_and());
        }
    }
}

bool DaemonReach::isKeptBy(const DaemonReach& later) const {
    const auto isKept = [](const std::vector<bool>& before, const std::vector<bool>& after) {
        return before.empty() || after.empty() || std::ranges::equal(before, after, std::less_equal());
    };
    return isKept(m_somewhere, later.m_somewhere) && std::ranges::equal(m_beside, later.m_beside, isKept);
}

Safeguard::Safeguard(const Planner& planner, const Project& project, const Plan& plan, const Control& control)
    : m_planner(planner), m_daemons(project, plan) {
    if (!project.nodes.empty() || !plan.pending.empty() || std::ranges::any_of(project.workloads, hasIdleTemplate))
        m_lifelines.emplace(planner, project, control);
    std::optional<Project> busiest = busiestOf(project, plan.options);
    if (!busiest)
        return;
    try {
        const Plan peak = planner.plan(*busiest, {.peak = true}, control.quiet());
        m_busiest.emplace(Busiest{
            {}, whatif::pendingByWorkload(*busiest, peak), Exposure(*busiest, peak), DaemonReach(*busiest, peak)});
        m_busiest->project = std::move(*busiest);
    } catch (const InputError&) {
        // The peak has more pods than a plan takes, so one pod of each template stands for it.
        m_lifelines.emplace(planner, project, control);
    }
}

std::optional<Risks> Safeguard::check(const Project& edited, const Plan& plan, const Control& control) const {
    if (!m_daemons.isKeptBy(DaemonReach(edited, plan)) ||
        (m_lifelines && !m_lifelines->keepsTemplates(edited, control)))
        return std::nullopt;
    if (!m_busiest)
        return Risks();
    Project busiest = m_busiest->project;
    busiest.pools = edited.pools;
    const Plan peak = m_planner.plan(busiest, {.peak = true}, control.quiet());
    if (!std::ranges::equal(whatif::pendingByWorkload(busiest, peak), m_busiest->pending, std::less_equal()) ||
        !m_busiest->daemons.isKeptBy(DaemonReach(busiest, peak)))
        return std::nullopt;
    return m_busiest->exposure.risksOf(peak);
}

} // namespace cutlist::advice
