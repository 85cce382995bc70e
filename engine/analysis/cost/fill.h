#pragma once

#include "analysis/cost/cost.h"
#include "catalog/devices.h"

namespace cutlist {

/// Where one resource of a node goes. The four parts add up to `capacity`, unless a running node is overcommitted.
struct ResourceFill {
    std::string resource;
    std::int64_t capacity = 0;
    std::int64_t reserve = 0;
    std::int64_t daemons = 0;
    std::int64_t pods = 0;
    std::int64_t offcut = 0; ///< Never negative.
    double rounding = 0;     ///< What a group's average requests lost on becoming whole numbers.

    /// Requested, of what is allocatable, 0 to 1.
    double share() const;
};

struct NodeFill {
    /// CPU, memory, accelerators, pods, then whatever else is requested on it.
    std::vector<ResourceFill> resources;
    /// What keeps out one more of the node's pods: each requests more than is left, so it may be far from full.
    /// Empty when one would fit, or the node has none.
    std::string ranOut;
    double idleShare = 0; ///< The offcuts' part of the node's price, 0 to 1.

    const ResourceFill* find(std::string_view resource) const;
};

NodeFill fillOf(const PlannedNode& node);
/// NodeFill::idleShare alone. Times NodeCost::perMonth(), it is the offcut's price.
double idleShareOf(const PlannedNode& node);

/// Divides a node's price among what runs on it, by weighing its vCPUs, memory and accelerators.
class PriceShares {
public:
    explicit PriceShares(const PlannedNode& node);

    /// The part of the node's price, 0 to 1, that one pod with these requests bears.
    double of(const Resources& requests) const;
    double of(std::string_view resource, double amount) const;
    double reserve() const { return m_reserve; }
    double idle() const { return m_idle; }

private:
    struct Rate {
        std::string_view resource;
        double perUnit = 0;
    };

    std::vector<Rate> m_rates;
    double m_reserve = 0;
    double m_idle = 1;
};

struct NodeGroup {
    std::vector<int> nodes; ///< Indexes into Plan::nodes, ascending; never empty.
    double perMonth = 0;    ///< Of all of them, as is the next.
    double idlePerMonth = 0;
};

enum class Likeness : std::uint8_t {
    Identical, ///< The same pool, type, zone, capacity type and pods of each workload; all running or all new.
    Offering,  ///< The same, whatever their pods.
    Type,      ///< The same, whatever their pods and zone.
};

/// Dearest first.
std::vector<NodeGroup> groupNodes(const Plan& plan, const Bill& bill, Likeness likeness = Likeness::Identical);
/// The fill of the group's average node. `ranOut` is set when most of its nodes agree on it.
NodeFill fillOf(const Plan& plan, const NodeGroup& group);

} // namespace cutlist
