#pragma once

#include "remote/cluster/kubeconfig.h"

namespace cutlist::ui {

/// The cluster that a window works with. It is never saved, so each start is without one.
struct ClusterTarget {
    std::string kubeconfig; ///< Empty for KUBECONFIG, or else ~/.kube/config.
    std::string context;    ///< Empty until one is chosen.
    std::optional<Environment> loginEnvironment;

    /// Reads files, and runs nothing. Throws InputError.
    Kubeconfig load() const { return {kubeconfig, loginEnvironment.value_or(currentEnvironment())}; }
};

} // namespace cutlist::ui
