#include "simulate/action_search.h"

#include "model/karpenter_rules.h"

#include <algorithm>
#include <numeric>

namespace cutlist::simulate {

// Each method's ComputeCommands spends the budgets in order, so that the least disruptive nodes get them.
std::vector<Id> withinBudgets(const Fleet& fleet, const std::vector<Id>& candidates, std::vector<std::int64_t> left) {
    std::vector<Id> taken;
    for (const Id node : candidates)
        if (left[fleet.nodes[node].pool]-- > 0)
            taken.push_back(node);
    return taken;
}

// SingleNodeConsolidation.shuffleCandidates: pools take turns, so that a large one cannot starve the others.
// Karpenter leaves their order to chance; here it is by name.
std::vector<Id> inTurns(const Fleet& fleet, const std::vector<Id>& candidates,
                        const std::vector<std::int64_t>& budgets) {
    std::vector<std::vector<Id>> byPool(budgets.size());
    for (const Id node : candidates)
        if (const Id pool = fleet.nodes[node].pool; budgets[pool] > 0)
            byPool[pool].push_back(node);
    std::vector<Id> pools(budgets.size());
    std::iota(pools.begin(), pools.end(), Id{0});
    std::ranges::sort(pools, {}, [&](Id pool) { return std::string_view(fleet.cluster.pools[pool].spec().name); });
    std::vector<Id> turns;
    for (std::size_t turn = 0; !pools.empty(); ++turn) {
        std::erase_if(pools, [&](Id pool) { return turn >= byPool[pool].size(); });
        for (const Id pool : pools)
            turns.push_back(byPool[pool][turn]);
    }
    return turns;
}

// firstNConsolidationOption bisects for the longest run of the first candidates that can go together, since there are
// too many sets to try.
std::optional<Trial> findSeveralNodes(const std::vector<Id>& candidates, const TryNodes& attempt) {
    std::optional<Trial> best;
    std::ptrdiff_t low = 1;
    auto high = static_cast<std::ptrdiff_t>(std::min(candidates.size(), KarpenterRules::mostNodesAtOnce)) - 1;
    while (low <= high) {
        const std::ptrdiff_t middle = (low + high) / 2;
        if (auto trial = attempt({candidates.begin(), candidates.begin() + middle + 1})) {
            best = std::move(trial);
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    return best;
}

// SingleNodeConsolidation.ComputeCommands takes the first that works, not the one that saves most.
std::optional<Trial> findOneNode(const std::vector<Id>& turns, const TryNodes& attempt) {
    for (const Id& node : turns)
        if (auto trial = attempt({&node, 1}))
            return trial;
    return std::nullopt;
}

} // namespace cutlist::simulate
