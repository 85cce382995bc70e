#pragma once

#include "simulate/timeline/drains.h"
#include "simulate/timeline/launcher.h"

namespace cutlist::simulate {

/// A voluntary disruption that is not yet carried out.
struct Proposal {
    struct Replacement {
        schedule::Claim claim;
        std::vector<PodCount> pods;
        /// For consolidation, whose claim outlasts its options: the claim's rules, and the types that are cheaper.
        schedule::SetId rules = schedule::noRules;
        std::vector<Id> types = {};
    };

    DisruptionCommand::Method method = DisruptionCommand::Method::Empty;
    std::vector<int> nodes;
    std::vector<Replacement> replacements = {};
    std::vector<int> destinations = {}; ///< The running nodes on which its trial put pods.
};

/// Karpenter's disruption Queue: launches a command's replacements, waits for them, and then deletes its nodes.
class CommandQueue {
public:
    CommandQueue(LiveCluster& cluster, Launcher& launcher, Drains& drains)
        : m_cluster(cluster), m_launcher(launcher), m_drains(drains) {}

    void start(Proposal proposal);
    /// Call when a node has been initialized, or has begun to drain.
    void review(int node);
    void fail(int command, DisruptionCommand::Outcome why);

private:
    Purchase purchaseOf(Proposal::Replacement& replacement, const std::vector<Unavailable>& shortages);
    void finishIfReady(int command);

    LiveCluster& m_cluster;
    Launcher& m_launcher;
    Drains& m_drains;
    std::map<int, std::size_t> m_awaited; ///< For each command that waits, the replacements not yet initialized.
};

} // namespace cutlist::simulate
