#pragma once

#include "simulate/fleet.h"

// Pods with device claims, beyond what a round does with them. Each function needs the cluster to have a ledger.
namespace cutlist::simulate {

/// What kube-scheduler does for the pods whose devices Karpenter does not allocate: it binds them to nodes that have
/// those devices free. Returns the other pods.
std::vector<WaitingPod> bindToDevices(Fleet& fleet, std::vector<WaitingPod> waiting);

/// Gives a node of the plan its `devices`, and counts those that are held among its pods' requests.
void describeDevices(const Fleet& fleet, Id node, PlannedNode& planned);
/// Warns of pods that will not get their devices where Karpenter puts them. Unless the plan is bare, they then wait.
void noteDeviceTrouble(Fleet& fleet);

} // namespace cutlist::simulate
