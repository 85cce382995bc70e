#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Which nodes consolidation may touch, and in what order.
class Candidates {
public:
    explicit Candidates(Fleet& fleet);

    /// The candidates, least disruptive first. Every other node gets its Blocker.
    std::vector<Id> list();
    /// How many of each pool's nodes one action may take, by Cluster::pools. `reason` is Empty or Underutilized.
    std::vector<std::int64_t> budgets(std::string_view reason) const;
    /// For each pool, a node that takes from its budgets by not being Ready; empty when there is none.
    std::vector<std::string> notReady() const;

private:
    /// What never changes about a pod.
    struct PodFacts {
        double disruptionCost = 0;
        bool evicted = true;     ///< False when it tolerates the taint of a node that is being disrupted.
        std::vector<Id> budgets; ///< The PodDisruptionBudgets that cover it.
    };

    const PodFacts& factsOf(const schedule::Shape& shape);
    std::vector<bool> exhaustedBudgets();
    Blocker blockerOf(const FleetNode& node, const std::vector<bool>& exhausted, double& cost);

    Fleet& m_fleet;
    std::unordered_map<const schedule::Shape*, PodFacts> m_facts;
};

} // namespace cutlist::simulate
