#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Pods that run together or not at all. Karpenter reads no gang, so it buys for as many of their pods as it can.
class Gangs {
public:
    /// Takes the workers that wait for a leader out of the fleet's queue.
    Gangs(Fleet& fleet, const std::vector<PodRun>& demand);

    /// Makes the workers whose leader has a node. Returns whether there were any.
    bool act();
    /// For when nothing more will move. Takes each gang that is short of its minimum off its nodes, which stay.
    /// Returns those pods, and the workers that were never made.
    std::vector<PendingPods> finish();

private:
    struct Members {
        int workload = 0;
        const PodSet* set = nullptr;
        std::vector<Id> pods = {};
        std::vector<Id> unmade = {}; ///< Those of `pods` that wait for their leader, the next one last.
    };
    /// A gang, and which of its copies.
    using Copy = std::pair<const Gang*, std::int64_t>;
    struct Tally {
        std::int64_t pods = 0;
        std::int64_t placed = 0;
        bool running = false;

        std::int64_t minimum(const Gang& gang) const;
        bool isShort(const Gang& gang) const;
    };

    std::vector<Id> nodesOfPods() const;
    void forgetRemoved(const std::vector<Id>& nodes);
    static Copy copyOf(const Members& members, std::size_t place);
    void noteIdle(int workload, const Hold& hold, const std::vector<Id>& nodes);

    Fleet& m_fleet;
    std::vector<Members> m_sets;
};

} // namespace cutlist::simulate
