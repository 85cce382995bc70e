#include "analysis/checks.h"

namespace cutlist {

Findings checkProject(const Project& project, const Planner&) {
    Findings findings;
    for (const NodePool& pool : project.pools)
        if (pool.limits.empty() && !pool.nodeLimit && !pool.replicas)
            findings.push_back({Severity::Warning, "pool-without-limit",
                                "NodePool " + pool.name + " has no limit, so nothing caps what it may spend",
                                "set spec.limits.cpu", pool.origin.location});
    return findings;
}

} // namespace cutlist
