#pragma once

#include "simulate/fleet.h"

#include <span>

namespace cutlist::simulate {

/// The test of `consolidationPolicy: Balanced`, for a fleet as it stands.
class Balance {
public:
    explicit Balance(const Fleet& fleet) : m_fleet(fleet) {}

    /// Whether one of the nodes is of a pool that has the policy.
    bool governs(std::span<const Id> nodes) const;
    /// The score of the first such pool that refuses to lose them for this saving. Empty when none does.
    std::optional<double> refusal(std::span<const Id> nodes, double saving);
    /// Whether one would refuse even their deletion.
    bool refusesAny(std::span<const Id> nodes);

private:
    struct Totals {
        double price = 0;
        double weight = 0;
    };

    bool isBalanced(Id node) const;
    void count(Totals& totals, Id node) const;

    const Fleet& m_fleet;
    std::vector<Totals> m_pools; ///< Empty until needed.
};

} // namespace cutlist::simulate
