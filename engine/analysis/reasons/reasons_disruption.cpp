#include "analysis/reasons/reasons.h"
#include "model/karpenter_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

struct BlockerWords {
    Blocker::Reason reason;
    std::string_view code;
    std::string_view text; ///< `{}` stands for the subject.
};

using enum Blocker::Reason;

constexpr std::array blockerWords{
    BlockerWords{None, "none", ""},
    BlockerWords{NotOwned, "not-owned", "none of these NodePools owns it"},
    BlockerWords{StaticPool, "static-pool", "its pool has fixed replicas"},
    BlockerWords{Never, "never", "its pool has consolidateAfter: Never"},
    BlockerWords{NodeAnnotation, "node-annotation", "it is marked karpenter.sh/do-not-disrupt"},
    BlockerWords{PodAnnotation, "pod-annotation", "a pod of {} is marked karpenter.sh/do-not-disrupt"},
    BlockerWords{DisruptionBudget, "disruption-budget", "the PodDisruptionBudget {} allows no eviction"},
    BlockerWords{PoolBudget, "pool-budget", "its pool's disruption budget is 0"},
    BlockerWords{NotEmpty, "not-empty", "its pool consolidates only empty nodes"},
    BlockerWords{NoPlace, "no-place", "a pod of {} would have nowhere to go"},
    BlockerWords{SeveralNodes, "several-nodes", "its pods would need more than one new node"},
    BlockerWords{NothingCheaper, "nothing-cheaper", "its pods fit on no other node, and no replacement costs less"},
    BlockerWords{SpotToSpot, "spot-to-spot", "it is spot, and spotToSpotConsolidation is off"},
    BlockerWords{FewSpotTypes, "few-spot-types", "fewer than {} cheaper spot types would hold its pods"},
    BlockerWords{MinValues, "min-values", "the cheaper types are too few for minValues"},
    BlockerWords{PoolOverLimit, "pool-over-limit",
                 "consolidation waits for a new node of pool {}, which is past its limits"},
    BlockerWords{NotInitialized, "not-initialized", "it is not yet initialized"},
    BlockerWords{HoldsBuffer, "holds-buffer", "it holds room for the CapacityBuffer {}"},
    BlockerWords{Unbalanced, "unbalanced",
                 "it would save too little for the pods that move: Balanced scores it {}, and needs 0.5"},
    BlockerWords{Endless, "replaced-without-end", "Karpenter would remove it and launch its like, again and again"},
};

const BlockerWords& wordsOf(Blocker::Reason reason) {
    return *std::ranges::find(blockerWords, reason, &BlockerWords::reason);
}

} // namespace

std::string_view codeOf(Blocker::Reason reason) {
    return wordsOf(reason).code;
}

std::string describe(const Blocker& blocker) {
    if (blocker.reason == PoolBudget && !blocker.subject.empty())
        return fmt::format("{} is not Ready, which leaves nothing of its pool's disruption budget", blocker.subject);
    const bool counted = blocker.reason == FewSpotTypes;
    return fmt::format(fmt::runtime(wordsOf(blocker.reason).text),
                       counted ? std::to_string(KarpenterRules::spotToSpotTypes) : blocker.subject);
}

std::string_view codeOf(ConsolidationStep::Method method) {
    using Method = ConsolidationStep::Method;
    return method == Method::Empty ? "empty" : method == Method::SeveralNodes ? "several-nodes" : "one-node";
}

} // namespace cutlist
