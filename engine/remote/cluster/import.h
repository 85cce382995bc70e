#pragma once

#include "core/control.h"
#include "core/finding.h"
#include "core/value.h"

#include <functional>

namespace cutlist {

class ClusterClient;

struct ImportedKind {
    std::string kind;
    std::string apiVersion;
    std::int64_t count = 0;
    std::string gap; ///< Why it could not be listed; empty when it was.
};

struct ClusterImport {
    /// A project, as YAML. It names its own gaps. Its pools and node classes are whole, so it is for a private file.
    std::string text;
    std::vector<ImportedKind> kinds;
    Findings findings;
};

struct ImportOptions {
    /// Waits for no busy server, and gives up at the first listing that fails.
    bool hurried = false;
    /// Sees each pool and node class before it is written. One that it makes null is left out.
    std::function<void(Value&)> onKarpenterObject;
};

/// Pods, nodes, pools and node classes: a plan without one of these says nothing of the cluster.
bool isEssential(const ImportedKind& kind);

/// Lists all that planning reads. A kind that the user may not list becomes a gap, unless every kind is one. So does
/// a kind whose listing fails, unless it is essential. Throws RemoteError.
ClusterImport importCluster(ClusterClient& client, const Control& control = {}, const ImportOptions& options = {});

} // namespace cutlist
