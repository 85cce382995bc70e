#pragma once

#include "model/project.h"

namespace cutlist::simulate {

/// Pods that are alike in every way that planning sees.
struct PodRun {
    int workload = 0;
    PodSpecPtr spec;
    std::int64_t count = 1;
    int order = 0;
    std::int64_t created = 0;  ///< 0 for pods that are yet to be made, and so are the newest.
    std::string_view nodeName; ///< Points into the project.
};

/// The pods that the workloads' controllers would keep, in input order: those that exist, less any surplus, and those
/// still to be made. Throws InputError past maxPods.
std::vector<PodRun> demandOf(const Project& project, bool peak);

} // namespace cutlist::simulate
