#pragma once

#include "simulate/timeline/launcher.h"

namespace cutlist::simulate {

/// Karpenter's provisioning: rounds for the waiting pods, and static pools.
class Provisioner {
public:
    Provisioner(LiveCluster& cluster, Launcher& launcher) : m_cluster(cluster), m_launcher(launcher) {}

    /// For when a batch closes.
    void runRound();
    /// Does the same as the last round, which launched nothing. The cluster's revision must be as that left it.
    void repeatRound();

    /// Launches for the static pools that are short. Returns the nodes that others have too many.
    std::vector<int> sizeStaticPools();
    void retryStaticPools();

private:
    void record(const schedule::RoundResult& round);
    void keepBuffers(std::vector<schedule::SparePod> spare);
    void growGroups(const schedule::RoundResult& round);
    void growStaticPool(Id pool, std::int64_t missing, std::int64_t leaving);

    LiveCluster& m_cluster;
    Launcher& m_launcher;
    std::vector<int> m_nominated;               ///< By the last round.
    std::map<int, std::vector<int>> m_verdicts; ///< For each template, those of its last round.
    std::map<std::string, Millis> m_staticRetries;
};

} // namespace cutlist::simulate
