#pragma once

#include "model/plan.h"

// A node of a replay's log has no pods, so its `devices` say what the pods with each claim held there when the last of
// them came. That is exact unless pods share a device.
namespace cutlist {

/// Takes in what a node's pods hold at some time, and keeps what it knew of other claims.
void logDevices(PlannedNode& logged, const PlannedDevices& held);

/// The resources that one such pod holds on a logged node through its claims.
std::map<std::string, double> claimedResourcesOf(const PlannedNode& logged, const PodSpec& pod);

/// For a logged node that has been given the pods of one moment: makes its devices those that these hold.
void fitDevicesToPods(PlannedNode& node);

} // namespace cutlist
