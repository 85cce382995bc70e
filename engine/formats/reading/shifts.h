#pragma once

#include "formats/reading/field.h"
#include "model/workload.h"

#include <chrono>

// Schedules as the hours that they give.
namespace cutlist {

/// All of a workload's replicas, for `length` from each hit of `schedule`. Empty, with a warning, when that is no cron.
std::optional<Shift> shiftOfRuns(const Field& schedule, std::chrono::seconds length);

/// Stretches of a year in which something asks for a number of replicas.
struct ReplicaWindows {
    std::int64_t replicas = 0;
    std::string starts;
    std::vector<std::pair<std::chrono::sys_seconds, std::chrono::sys_seconds>> open;
};

/// The windows of those of KEDA's triggers that are of the type `cron`.
std::vector<ReplicaWindows> readCronTriggers(const Field& triggers);

/// One shift for each count above `base` that some window asks for. The highest open window wins.
std::vector<Shift> shiftsAbove(std::int64_t base, std::vector<ReplicaWindows> windows);

} // namespace cutlist
