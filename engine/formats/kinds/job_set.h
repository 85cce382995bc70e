#pragma once

#include "formats/reading/pod_roles.h"

namespace cutlist {

/// The pods that a Job runs at once, before any has finished.
std::int64_t podsOfJob(const Field& jobSpec);
/// A role for each of the replicatedJobs of `jobSet`, which has `metadata`, `spec` and any `status`. A job that others
/// wait for to complete has no pods, unless it is the one that runs.
std::vector<PodRole> rolesOfJobSet(const Object& object, const Field& jobSet, Reading& reading);

} // namespace cutlist
