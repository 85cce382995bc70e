#include "analysis/checks.h"

#include "analysis/fallback_checks.h"
#include "analysis/merge_findings.h"
#include "analysis/pool_reach.h"

namespace cutlist {

Findings checkProject(const Project& project, const Planner& planner) {
    std::vector<PoolReach> pools;
    for (const NodePool& pool : project.pools)
        pools.push_back(reachOf(pool, project, planner));
    LabelValues values(pools);
    Findings findings;
    if (pools.empty() && !project.workloads.empty())
        findings.push_back({Severity::Warning, "no-pool", "the input has no NodePool, so no node can be launched",
                            "add yours, or try a starter pool (--starter-pool)",
                            project.workloads.front().origin.location});
    checkPools(project, pools, values, findings);
    checkWorkloads(project, pools, values, findings);
    for (Finding& finding : checkGpuChoices(project, planner))
        findings.push_back(std::move(finding));
    mergeRepeats(findings);
    return findings;
}

} // namespace cutlist
