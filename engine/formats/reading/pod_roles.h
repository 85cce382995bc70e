#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// A part of an object that runs several: a predictor, a launcher, the brokers.
struct PodRole {
    PodSet set; ///< With `perReplica` pods for each of `count`.
    std::int64_t count = 1;
    std::optional<std::int64_t> most = {}; ///< An autoscaler's maximum.
    Path countPath = {};
    bool scales = false; ///< Its count is the workload's replicas. Roles that have this are alike in their counts.
};

/// One pod for each of `count`, from a template that was made in code. Errors point at `place`.
PodRole madeRole(const Object& object, std::string name, const Field& place, const Value& pod, const Labels& labels,
                 std::int64_t count, Reading& reading);
/// Where no role scales, the replicas are copies of the whole. The reference lasts until the next is added.
Workload& addRoles(const Object& object, std::vector<PodRole> roles, Reading& reading);
/// For one that has finished, or is stopped.
void leaveWithoutPods(Workload& workload);
/// Makes one gang of all the workload's pods. A `minimum` of 0 is all of them.
void makeGang(Workload& workload, std::int64_t minimum);
/// Calls `add` when all objects are read, for a kind that depends on others.
void postpone(const Object& object, Reading& reading, void (*add)(const Object&, Reading&));

} // namespace cutlist
