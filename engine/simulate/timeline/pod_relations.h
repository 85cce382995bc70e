#pragma once

#include "simulate/timeline/live_cluster.h"

namespace cutlist::simulate {

/// The pods that a term selects, to be counted by the domains of a key.
struct Selection {
    static constexpr Id byHost = 0;
    static constexpr Id byZone = 1;

    Id key = byHost; ///< Into PodRelations::keys.
    std::vector<int> forms;
    std::vector<const schedule::Shape*> daemons = {};
    bool hasSelf = false;
};

/// How the pods around it bear on where kube-scheduler puts a pod.
struct Relations {
    struct Spread {
        Selection pods;
        SpreadConstraint rule;
    };

    std::vector<Spread> hardSpreads;
    std::vector<Spread> softSpreads;
    bool spreadsByDefault = false;
    std::vector<Selection> company;
    std::vector<Selection> avoided;                   ///< By its own terms, and by theirs.
    std::vector<std::pair<Selection, int>> preferred; ///< Likewise, with a weight that is negative to stay away.

    /// Whether a change on one node can make another take the pod.
    bool bind() const { return !hardSpreads.empty() || !company.empty() || !avoided.empty(); }
};

/// The relations of each form of a stage.
struct PodRelations {
    explicit PodRelations(const LiveCluster& cluster);

    Interner<std::string> keys;
    std::vector<Relations> byForm;
};

} // namespace cutlist::simulate
