#pragma once

#include "analysis/advice/exposure.h"

namespace cutlist::advice {

/// A monthly bill that no fleet can beat, if it runs the pods that `plan` places with no risk beyond `accepted`.
/// It is the optimum of a linear relaxation: any fraction of any node, in any pool, with no topology or limits.
/// Empty when Reserved Instances or part-time workloads make a node's cost depend on the rest of the fleet.
std::optional<double> lowerBound(const Planner& planner, const Project& project, const Plan& plan,
                                 const Exposure& exposure, Risks accepted, const Control& control);

} // namespace cutlist::advice
