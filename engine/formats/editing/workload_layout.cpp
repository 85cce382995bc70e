#include "formats/editing/workload_layout.h"

#include <algorithm>

namespace cutlist {

WorkloadLayout layoutOf(const Value& object, const Workload* workload) {
    WorkloadLayout layout;
    if (workload) {
        layout.replicas = workload->replicasPath;
        for (const PodSet& set : workload->sets) {
            const auto isSame = [&](const WorkloadLayout::Pods& other) {
                return other.spec == set.specPath && other.resources == set.resourcesPath;
            };
            if ((!set.specPath.empty() || !set.resourcesPath.empty()) && std::ranges::none_of(layout.pods, isSame))
                layout.pods.push_back({set.role, set.specPath, set.resourcesPath});
        }
        // A GPU list may split one template into several sets.
        if (layout.pods.size() == 1)
            layout.pods.front().role.clear();
    } else if (const Path spec{"spec", "template", "spec"}; object.at(spec)["containers"].isList()) {
        layout.pods.push_back({"", spec});
        if (object["spec"].find("replicas"))
            layout.replicas = {"spec", "replicas"};
    }
    return layout;
}

} // namespace cutlist
