#pragma once

#include "simulate/pod_budgets.h"

namespace cutlist::simulate {

/// Which nodes disruption may touch, and in what order. It looks again only at the nodes that have changed.
class Candidates {
public:
    explicit Candidates(const Fleet& fleet) : m_fleet(fleet), m_podBudgets(fleet) {}

    /// Works out which PodDisruptionBudgets allow no eviction now. `list` does so itself.
    void refresh();
    /// What keeps a node from consolidation, before any trial.
    Blocker blockerOf(Id node);
    /// What keeps a drifted node. With a terminationGracePeriod on its pool, no pod does.
    Blocker driftBlockerOf(Id node);

    /// The same, by its pods alone.
    Blocker blockingPod(const FleetNode& node);
    bool isEmpty(Id node) const { return m_fleet.isEmpty(node); }
    /// The candidates of consolidation, in the order that they are tried.
    std::vector<Id> list();
    /// How many of each pool's nodes one action may take, by Cluster::pools. `reason` is as in a budget.
    std::vector<std::int64_t> budgets(std::string_view reason) const;
    /// For each pool, a node that takes from its budgets by not being Ready; empty when there is none.
    std::vector<std::string> notReady() const;

private:
    struct Standing {
        std::uint64_t revision = 0;
        double disruptionCost = 0;
        bool blocked = false;         ///< Whatever its pods' budgets allow.
        std::vector<Id> budgets = {}; ///< Those that would keep it by allowing no eviction.
    };

    const Standing& standingOf(Id node);
    bool isCandidate(Id node);
    Blocker::Reason nodeBlocker(const FleetNode& node) const;
    Blocker churnBlocker(Id node) const;

    const Fleet& m_fleet;
    PodBudgets m_podBudgets;
    std::vector<Standing> m_standings;
};

} // namespace cutlist::simulate
