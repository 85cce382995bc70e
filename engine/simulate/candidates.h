#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Which nodes disruption may touch, and in what order.
class Candidates {
public:
    explicit Candidates(Fleet& fleet) : m_fleet(fleet) {}

    /// Works out which PodDisruptionBudgets allow no eviction now. `list` does so itself.
    void refresh();
    /// Whether a pod's PodDisruptionBudget allowed no eviction at the last refresh.
    bool guarded(const schedule::Shape& shape);
    /// What keeps a drifted node. With a terminationGracePeriod on its pool, no pod does.
    Blocker driftBlockerOf(Id node);

    /// The candidates of consolidation, least disruptive first. Every other node gets its Blocker.
    std::vector<Id> list();
    /// How many of each pool's nodes one action may take, by Cluster::pools. `reason` is as in a budget.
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
    Blocker blockerOf(const FleetNode& node, double& cost);
    /// Adds the pods' disruption costs to `cost`.
    Blocker blockingPod(const FleetNode& node, double& cost);

    Fleet& m_fleet;
    std::unordered_map<const schedule::Shape*, PodFacts> m_facts;
    std::vector<bool> m_exhausted; ///< For each PodDisruptionBudget.
};

} // namespace cutlist::simulate
