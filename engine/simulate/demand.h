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

    enum class Role : std::uint8_t {
        Plain,
        Outdated,  ///< A rollout removes it.
        Successor, ///< A rollout makes it.
        InTurn,    ///< It is made when the one before it has started.
    };
    Role role = Role::Plain;
    int turn = 0;                 ///< An outdated pod's place in its rollout, and its successor's.
    const Shift* shift = nullptr; ///< Null for pods that always run.
    int set = 0;                  ///< Into its workload's.
};

/// The pods that the workloads' controllers would keep, in input order: those that exist, less any surplus, and those
/// still to be made, successors included. Throws InputError past maxPods.
std::vector<PodRun> demandOf(const Project& project, bool peak);

} // namespace cutlist::simulate
