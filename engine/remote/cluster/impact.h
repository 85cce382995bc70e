#pragma once

#include "remote/cluster/preview.h"

namespace cutlist {

/// Imports the cluster, and plans it with its pools as they are and as `preview.objects` would leave them.
/// `local` is the project being applied, or null: it lends its discounts, Karpenter settings and new workloads.
/// When a listing fails, a finding says that the figures are unknown; only Cancelled is thrown.
void addImpact(ClusterClient& client, Preview& preview, const Project* local, const std::string& catalogFolder,
               const Control& control);

} // namespace cutlist
