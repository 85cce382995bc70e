#pragma once

#include "simulate/fleet.h"

#include <map>
#include <string_view>
#include <tuple>

namespace cutlist::simulate {

/// The healthy pods that a budget demands, when their owners want `expected`.
std::int64_t podsRequired(const DisruptionBudget& budget, std::int64_t expected);
/// Whether it allows no eviction however healthy its pods are (pdbItem.isFullyBlocking).
bool neverAllowsEviction(const DisruptionBudget& budget);
/// The taint of a node that is marked for deletion. A drain leaves the pods that tolerate it.
const Taint& disruptedTaint();

/// Which PodDisruptionBudgets cover a pod, and which of them allow no eviction (pdb.Limits).
class PodBudgets {
public:
    explicit PodBudgets(const Fleet& fleet);

    /// Counts the pods of the nodes that have changed. Returns whether any budget has opened or closed.
    bool refresh();
    /// Into Project::disruptionBudgets, in order.
    const std::vector<Id>& covering(const schedule::Shape& shape);
    bool isExhausted(Id budget) const { return m_tallies[budget].exhausted; }
    /// Whether a budget of the pod allowed no eviction at the last refresh.
    bool guards(const schedule::Shape& shape);

private:
    struct Tally {
        std::int64_t healthy = 0;
        std::int64_t pending = 0;
        bool stale = true;
        bool exhausted = false;
    };
    /// A node's pods as they were counted: a budget for each pod that it covers.
    struct Counted {
        std::uint64_t revision = 0;
        std::vector<Id> budgets;
    };
    /// A namespace, and a label's key and value. Those are empty for a selector that demands no label.
    using Place = std::tuple<std::string_view, std::string_view, std::string_view>;

    void file(Id budget);
    void recount(std::vector<Id>& counted, std::vector<Id> now, std::int64_t Tally::*sum);

    const Fleet& m_fleet;
    std::map<Place, std::vector<Id>> m_byLabel;
    std::unordered_map<const schedule::Shape*, std::vector<Id>> m_covering;
    std::vector<Tally> m_tallies;
    std::vector<Counted> m_onNodes;
    std::vector<Id> m_unbound;
};

} // namespace cutlist::simulate
