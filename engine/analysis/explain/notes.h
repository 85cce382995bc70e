#pragma once

#include "model/plan.h"
#include "model/project.h"

namespace cutlist::explain {

/// What admission added to the workload's pods, and what rollouts, preemption and drift did to them.
std::vector<std::string> notesOn(const Project& project, const Plan& plan, int workload);

} // namespace cutlist::explain
