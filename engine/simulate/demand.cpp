#include "simulate/demand.h"

#include "core/text.h"
#include "core/wording.h"

#include <algorithm>
#include <span>

namespace cutlist::simulate {
namespace {

using Role = PodRun::Role;

std::int64_t ordinalOf(const Pod* pod) {
    return parseInteger(std::string_view(pod->name).substr(pod->name.rfind('-') + 1)).value_or(0);
}

/// Orders pods as their controller removes them when it scales down (ActivePodsWithRanks, for a ReplicaSet).
void sortFirstToGo(std::vector<const Pod*>& pods, const Workload& workload) {
    if (workload.origin.id.kind == "StatefulSet") {
        std::ranges::stable_sort(pods, std::greater(), ordinalOf);
        return;
    }
    std::map<std::string_view, int> siblingsOnNode;
    for (const Pod* pod : pods)
        ++siblingsOnNode[pod->nodeName];
    std::ranges::sort(pods, {}, [&](const Pod* pod) {
        return std::tuple(!pod->nodeName.empty(), pod->spec->deletionCost, -siblingsOnNode[pod->nodeName],
                          -pod->created, -pod->order, std::string_view(pod->name));
    });
}

/// Works out the runs of one set of a workload.
class SetDemand {
public:
    SetDemand(const Workload& workload, int index, const PodSet& set, bool bare, bool peak, std::vector<PodRun>& runs)
        : m_workload(workload), m_index(index), m_set(set), m_bare(bare), m_runs(runs) {
        // At its autoscaler's maximum, a workload is past what any schedule asks for.
        if (!bare && !(peak && workload.peakReplicas))
            m_shifts = workload.shifts;
    }

    void add(std::int64_t wanted, std::vector<const Pod*> current, std::vector<const Pod*> outdated) {
        if (std::ssize(current) > wanted || !m_shifts.empty())
            keepLastToGo(current, wanted);
        keepLastToGo(outdated, wanted);
        std::int64_t made = std::ssize(current);
        for (std::int64_t at = 0; at < std::ssize(current); ++at)
            addExisting(*current[static_cast<std::size_t>(at)]).shift = shiftOf(made - 1 - at);

        // In a rollout that is under way, the first of the old pods have their successors already.
        const std::int64_t spare = std::ssize(outdated) + made - wanted;
        for (int at = 0; at < std::ssize(outdated); ++at) {
            const Pod* pod = outdated[static_cast<std::size_t>(at)];
            const int turn = m_workload.sets.size() > 1 ? -static_cast<int>(ordinalOf(pod) % maxPods) : at;
            PodRun& old = addExisting(*pod);
            old.role = Role::Outdated;
            old.turn = turn;
            if (at >= spare)
                m_runs.push_back(
                    {m_index, m_set.spec, 1, m_workload.order, 0, {}, Role::Successor, turn, shiftOf(made++)});
        }
        while (made < wanted) {
            const Shift* shift = shiftOf(made);
            const std::int64_t end = std::min(wanted, endOfShift(made));
            const Role role = m_workload.ordered && !m_bare && !shift ? Role::InTurn : Role::Plain;
            m_runs.push_back({m_index, m_set.spec, end - made, m_workload.order, 0, {}, role, 0, shift});
            made = end;
        }
    }

private:
    void keepLastToGo(std::vector<const Pod*>& pods, std::int64_t most) const {
        sortFirstToGo(pods, m_workload);
        pods.erase(pods.begin(), pods.end() - std::min(most, std::ssize(pods)));
    }

    PodRun& addExisting(const Pod& pod) {
        return m_runs.emplace_back(PodRun{m_index, pod.spec, 1, pod.order, pod.created, pod.nodeName});
    }

    std::int64_t firstPodOf(const Shift& shift) const {
        return shift.firstReplica == 0 ? 0 : m_set.podsAt(shift.firstReplica);
    }

    /// Of the set's pod that is made as number `pod`, from 0.
    const Shift* shiftOf(std::int64_t pod) const {
        const Shift* found = nullptr;
        for (const Shift& shift : m_shifts)
            if (firstPodOf(shift) <= pod)
                found = &shift;
        return found;
    }

    std::int64_t endOfShift(std::int64_t pod) const {
        for (const Shift& shift : m_shifts)
            if (firstPodOf(shift) > pod)
                return firstPodOf(shift);
        return maxPods;
    }

    const Workload& m_workload;
    int m_index;
    const PodSet& m_set;
    bool m_bare;
    std::span<const Shift> m_shifts;
    std::vector<PodRun>& m_runs;
};

} // namespace

std::vector<PodRun> demandOf(const Project& project, bool peak) {
    const bool bare = project.scenario.bare;
    std::vector<PodRun> runs;
    std::int64_t total = 0;
    int index = 0;
    for (const Workload& workload : project.workloads) {
        const std::int64_t replicas = std::max(workload.replicas, peak ? workload.peakReplicas.value_or(0) : 0);
        std::vector<std::vector<const Pod*>> current(workload.sets.size());
        std::vector<std::vector<const Pod*>> outdated(workload.sets.size());
        for (const Pod& pod : workload.pods) {
            const bool replaced = pod.outdated && workload.update && !bare;
            (replaced ? outdated : current)[static_cast<std::size_t>(pod.set)].push_back(&pod);
        }
        for (std::size_t set = 0; set < current.size(); ++set) {
            const PodSet& pods = workload.sets[set];
            const std::int64_t wanted = pods.podsAt(std::min(replicas, maxPods + 1)) + (peak ? pods.extraAtPeak : 0);
            if ((total += wanted) > maxPods)
                throw InputError(workload.origin.location,
                                 workload.name + " takes the plan past its limit of " + sayCount(maxPods, "pod"),
                                 "lower its replicas");
            const std::size_t first = runs.size();
            SetDemand(workload, index, pods, bare, peak, runs)
                .add(wanted, std::move(current[set]), std::move(outdated[set]));
            for (PodRun& run : std::span(runs).subspan(first))
                run.set = static_cast<int>(set);
        }
        ++index;
    }
    if (!std::ranges::is_sorted(runs, {}, &PodRun::order))
        std::ranges::stable_sort(runs, {}, &PodRun::order);
    return runs;
}

} // namespace cutlist::simulate
