#pragma once

#include "formats/reading/reading.h"
#include "model/queues.h"

namespace cutlist {

/// Kueue's objects, as they were written.
struct KueueObjects {
    struct Holder {
        QuotaHolder quotas;
        std::string cohort;
        std::optional<LabelSelector> namespaces; ///< Empty for none at all.
        bool stopped = false;
    };
    struct LocalQueue {
        Origin origin;
        std::string clusterQueue;
        bool stopped = false;
    };

    std::map<std::string, Holder> clusterQueues;
    std::map<std::string, Holder> cohorts;
    std::map<std::string, LocalQueue> localQueues; ///< By "namespace/name".
    std::map<std::string, ResourceFlavor> flavors;
    std::map<std::string, std::int64_t> priorities;
};

/// The quotas, without tickets. The ClusterQueues come first, by name. Throws InputError for cohorts in a circle.
Queues joinQuotas(const KueueObjects& objects, Findings& findings);

} // namespace cutlist
