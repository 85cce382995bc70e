#include "formats/editing/workload_layout.h"

#include <algorithm>

namespace cutlist {

WorkloadLayout layoutOf(const Value& object, const Workload* workload) {
    WorkloadLayout layout;
    if (workload) {
        layout.replicas = workload->replicasPath;
        for (const PodSet& set : workload->sets)
            if (!set.specPath.empty() &&
                std::ranges::count(layout.podSpecs, set.specPath, &std::pair<std::string, Path>::second) == 0)
                layout.podSpecs.emplace_back(set.role, set.specPath);
        // A GPU list may split one template into several sets.
        if (layout.podSpecs.size() == 1)
            layout.podSpecs.front().first.clear();
    } else if (const Path spec{"spec", "template", "spec"}; object.at(spec)["containers"].isList()) {
        layout.podSpecs.emplace_back("", spec);
        if (object["spec"].find("replicas"))
            layout.replicas = {"spec", "replicas"};
    }
    return layout;
}

} // namespace cutlist
