#pragma once

#include "core/control.h"
#include "core/finding.h"

namespace cutlist {

class ClusterClient;

/// What a connection is good for.
struct ConnectionTest {
    std::string user; ///< As the server knows them; empty when it is too old to say.
    std::string kubernetesVersion;
    std::string karpenterApi;                ///< Such as "karpenter.sh/v1".
    std::vector<std::string> missingToRead;  ///< Such as "list pods".
    std::vector<std::string> missingToApply; ///< Such as "patch nodepools".
    bool mayReadAnything = false;
};

/// Asks the server what the user may do. It changes nothing. Throws RemoteError.
ConnectionTest testConnection(ClusterClient& client, const Control& control = {});

} // namespace cutlist
