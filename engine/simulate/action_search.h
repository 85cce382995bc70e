#pragma once

#include "simulate/trial.h"

#include <functional>
#include <span>

// Which candidates consolidation tries, and in what order. A plan and a replay differ only in when they search.
namespace cutlist::simulate {

/// The trial of these nodes, if it succeeds.
using TryNodes = std::function<std::optional<Trial>(std::span<const Id> nodes)>;

/// The candidates that the budgets, by Cluster::pools, let one action take.
std::vector<Id> withinBudgets(const Fleet& fleet, const std::vector<Id>& candidates, std::vector<std::int64_t> left);
/// The order in which candidates are tried alone. Those of a pool with no budget are left out.
std::vector<Id> inTurns(const Fleet& fleet, const std::vector<Id>& candidates,
                        const std::vector<std::int64_t>& budgets);
std::optional<Trial> findSeveralNodes(const std::vector<Id>& candidates, const TryNodes& attempt);
std::optional<Trial> findOneNode(const std::vector<Id>& turns, const TryNodes& attempt);

} // namespace cutlist::simulate
