#pragma once

#include "core/control.h"
#include "core/finding.h"

namespace cutlist {

class ClusterClient;

struct ImportedKind {
    std::string kind;
    std::string apiVersion;
    std::int64_t count = 0;
    std::string gap; ///< Why it could not be listed; empty when it was.
};

struct ClusterImport {
    /// A project, as YAML. It names its own gaps, and holds no secret or environment value.
    std::string text;
    std::vector<ImportedKind> kinds;
    Findings findings;
};

/// Lists all that planning reads. A kind that the user may not list becomes a gap, unless every kind is one.
/// Throws RemoteError.
ClusterImport importCluster(ClusterClient& client, const Control& control = {});

} // namespace cutlist
