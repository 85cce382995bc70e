#pragma once

#include "analysis/cost/cost.h"
#include "core/control.h"
#include "model/requirement_set.h"
#include "simulate/drift.h"

namespace cutlist {
class Planner;
}

// Planning a changed project, for every analysis that asks "what if".
namespace cutlist::whatif {

struct Replay {
    Plan plan;
    Bill bill;
    Headline headline;
};

Replay replay(const Planner& planner, const Project& project, const PlanOptions& options, const Control& control);
Headline headlineOf(const Planner& planner, const Project& project, const Plan& plan);

/// The pools and all that they launch from, with the DaemonSets, but no workload and no node.
Project emptied(const Project& project);

/// One count for each of the project's workloads, and then one for the spare pods of each of its buffers.
std::vector<std::int64_t> pendingByWorkload(const Project& project, const Plan& plan);
/// The pod's selector, and one of its required terms if it has any.
Term requiredBy(const PodSpec& pod, int term);

} // namespace cutlist::whatif
