#pragma once

#include "model/plan.h"
#include "model/project.h"

// Where an order of accelerators will not hold.
namespace cutlist {

class Planner;

/// What shows before planning: an unknown GPU, a choice that no pool allows, consolidation that would move pods, and a
/// GPU pool with no taint.
/// Throws InputError for a GPU list's choice that is no accelerator's name.
Findings checkGpuChoices(const Project& project, const Planner& planner);

/// What only a plan shows: a soft preference that skips to the last choice, a fallback node that has room, a
/// firstAvailable that is bought out of order, and other workloads on a list's weighted pools.
Findings checkFallbackOrder(const Project& project, const Plan& plan);

} // namespace cutlist
