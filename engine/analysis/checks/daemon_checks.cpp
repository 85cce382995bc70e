#include "analysis/checks/daemon_checks.h"

#include "core/wording.h"
#include "model/requirement_set.h"

#include <fmt/core.h>

namespace cutlist {

Findings checkDaemonOverhead(const Project& project, const Plan& plan) {
    Findings findings;
    KeySet noted;
    for (const PlannedNode& node : plan.nodes) {
        if (!node.launch || node.pods.empty() || noted.contains(node.nodePool))
            continue;
        for (const char* name : {resource::cpu, resource::memory}) {
            const std::int64_t counted = node.launch->requests[name] - node.podRequests[name];
            // Less than a tenth of the node seldom decides its size. Pods that have left it, and those of
            // buffers, would look like daemons.
            if ((counted - node.daemonRequests[name]) * 10 < node.type->allocatable[name] || !plan.steps.empty() ||
                !project.buffers.empty())
                continue;
            std::int64_t possible = 0;
            for (const DaemonSet& daemonSet : project.daemonSets)
                possible += daemonSet.spec->requests[name];
            if (counted > possible || !noted.insert(node.nodePool).second)
                continue;
            findings.push_back(
                {Severity::Info, "daemons-overcounted",
                 fmt::format(
                     "Karpenter sizes {} for every DaemonSet that could run in NodePool {}: {}, of which {} runs there",
                     node.name, node.nodePool, sayAmount(name, counted), sayAmount(name, node.daemonRequests[name])),
                 "split the pool, so that each part matches only its own DaemonSets",
                 project.findPool(node.nodePool)->origin.location});
        }
    }
    return findings;
}

} // namespace cutlist
