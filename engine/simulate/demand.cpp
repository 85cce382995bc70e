#include "simulate/demand.h"

#include "core/text.h"
#include "core/wording.h"

#include <algorithm>

namespace cutlist::simulate {
namespace {

/// Orders pods as their controller removes them when it scales down.
void sortFirstToGo(std::vector<const Pod*>& pods, const Workload& workload) {
    if (workload.origin.id.kind == "StatefulSet") {
        std::ranges::stable_sort(pods, std::greater(), [](const Pod* pod) {
            return parseInteger(std::string_view(pod->name).substr(pod->name.rfind('-') + 1)).value_or(0);
        });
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

} // namespace

std::vector<PodRun> demandOf(const Project& project, bool peak) {
    std::vector<PodRun> runs;
    std::int64_t total = 0;
    int index = 0;
    for (const Workload& workload : project.workloads) {
        const std::int64_t replicas = std::max(workload.replicas, peak ? workload.peakReplicas.value_or(0) : 0);
        std::vector<std::vector<const Pod*>> existing(workload.sets.size());
        for (const Pod& pod : workload.pods)
            existing[static_cast<std::size_t>(pod.set)].push_back(&pod);

        for (std::size_t set = 0; set < existing.size(); ++set) {
            const PodSet& pods = workload.sets[set];
            const std::int64_t wanted = pods.podsAt(std::min(replicas, maxPods + 1)) + (peak ? pods.extraAtPeak : 0);
            if ((total += wanted) > maxPods)
                throw InputError(workload.origin.location,
                                 workload.name + " takes the plan past its limit of " + sayCount(maxPods, "pod"),
                                 "lower its replicas");
            const std::int64_t missing = wanted - std::ssize(existing[set]);
            if (missing < 0) {
                sortFirstToGo(existing[set], workload);
                existing[set].erase(existing[set].begin(), existing[set].begin() - missing);
            }
            for (const Pod* pod : existing[set])
                runs.push_back({index, pod->spec, 1, pod->order, pod->created, pod->nodeName});
            if (missing > 0)
                runs.push_back({index, pods.spec, missing, workload.order, 0, {}});
        }
        ++index;
    }
    std::ranges::stable_sort(runs, {}, &PodRun::order);
    return runs;
}

} // namespace cutlist::simulate
