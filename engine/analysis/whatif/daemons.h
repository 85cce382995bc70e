#pragma once

#include "model/plan.h"
#include "model/project.h"

// Which DaemonSets run on a node. A plan keeps only the sum of their requests.
namespace cutlist::whatif {

using Daemons = std::vector<const DaemonSet*>;

/// The labels of the node, or those that it would have as another type.
Labels labelsOf(const Project& project, const PlannedNode& node, const InstanceType& type);
/// By labels and taints alone.
bool suits(const PodSpec& pod, const Labels& labels, const std::vector<Taint>& taints);
Daemons daemonsOn(const Project& project, const Labels& labels, const std::vector<Taint>& taints);
Resources requestsOf(const Daemons& daemons);
/// "aws-node, kube-proxy, agent": those that request the resource, the largest first.
std::string sayDaemons(Daemons daemons, std::string_view resource);

} // namespace cutlist::whatif
