#pragma once

#include "schedule/cluster.h"

namespace cutlist::schedule {

/// Tells each pool which DaemonSets Karpenter keeps room for on which of its types. The pools must know what is on
/// sale. No claim may be open.
void reckonDaemons(Cluster& cluster);
/// Whether Karpenter keeps room for the DaemonSet on a node that runs.
bool isAwaitedOn(Cluster& cluster, const ReckonedDaemon& daemon, SetId labels, Id taints);

} // namespace cutlist::schedule
