#include "formats/input/deletions.h"

#include "formats/reading/duplicates.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

class Deletions {
public:
    explicit Deletions(const std::vector<std::string>& shared) : m_shared(shared) {}

    template <typename Element>
    void noteOwn(const std::vector<Element>& all) {
        for (const Element& element : all)
            if (isOwn(element.origin))
                m_own.insert(element.origin.id);
    }

    bool isOwn(const Origin& origin) const { return !origin.id.kind.empty() && !isShared(origin); }
    bool isShared(const Origin& origin) const { return layerOf(origin.location.file, m_shared) > 0; }
    bool isDeleted(const Origin& origin) const { return m_own.contains(origin.id) && isShared(origin); }

private:
    const std::vector<std::string>& m_shared;
    std::set<ObjectId> m_own;
};

/// It stays, with no pods wanted, so that the plan sees which nodes it leaves empty.
void scaleToNothing(Workload& workload) {
    workload.replicas = 0;
    workload.peakReplicas.reset();
    for (PodSet& set : workload.sets)
        set.fixed = set.extraAtPeak = 0;
}

} // namespace

void carryOutDeletions(const Project& before, Project& after, const std::vector<std::string>& shared) {
    if (shared.empty() || !after.scenario.hasControllers())
        return;
    Deletions deletions(shared);
    deletions.noteOwn(before.workloads);
    deletions.noteOwn(before.daemonSets);
    deletions.noteOwn(before.pools);
    deletions.noteOwn(before.disruptionBudgets);

    // A dump may have only the pods, or their ReplicaSet, and not the workload itself.
    std::set<std::pair<std::string_view, std::string_view>> ownPods;
    for (const Workload& workload : before.workloads)
        if (deletions.isOwn(workload.origin))
            for (const Pod& pod : workload.pods)
                ownPods.emplace(workload.ns(), pod.name);
    for (Workload& workload : after.workloads)
        if (deletions.isDeleted(workload.origin) ||
            (!workload.pods.empty() && ownPods.contains({workload.ns(), workload.pods.front().name}) &&
             deletions.isShared(workload.origin)))
            scaleToNothing(workload);

    const auto isDeleted = [&](const auto& element) { return deletions.isDeleted(element.origin); };
    std::erase_if(after.daemonSets, isDeleted);
    std::erase_if(after.pools, isDeleted);
    std::erase_if(after.disruptionBudgets, isDeleted);
    for (const DaemonSet& daemonSet : before.daemonSets)
        if (deletions.isOwn(daemonSet.origin) &&
            std::ranges::count(after.daemonSets, daemonSet.name, &DaemonSet::name) == 0)
            for (RunningNode& node : after.nodes)
                std::erase_if(node.daemonPods, [&](const Pod& pod) { return pod.daemonSet == daemonSet.name; });
}

} // namespace cutlist
