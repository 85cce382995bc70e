#pragma once

#include "analysis/whatif/compare.h"
#include "answers/snapshot.h"
#include "model/karpenter_version.h"

#include <map>

namespace cutlist {

/// What one of Karpenter's rules does to the fleet, on top of the rules before it.
struct RuleEffect {
    const RuleChange* rule = nullptr;
    double perMonth = 0;
    std::int64_t nodes = 0;
    std::int64_t pendingPods = 0;
    std::int64_t driftedNodes = 0;
    std::map<std::string, std::int64_t> offerings; ///< The nodes gained or lost, by names such as "m7g.large spot".

    bool changesAnything() const;
};

struct UpgradePreview {
    KarpenterInstall from;
    KarpenterVersion to;
    Comparison comparison; ///< At rest, so after consolidation.
    /// Every rule that the two releases differ in, in the order of the way there. Their effects add up to `comparison`.
    std::vector<RuleEffect> rules;
    Headline beforeUnconsolidated;
    Headline afterUnconsolidated;
    Findings findings;
    std::shared_ptr<const Project> project; ///< On the new release.
    std::shared_ptr<const Planner> planner;

    bool isDowngrade() const { return to < from.version; }
    /// Those of `findings` that come of how the new release behaves.
    Findings warningsOfRelease() const;
};

/// Plans the same text on its own release of Karpenter and on `target`. Throws InputError, also when they are the same.
UpgradePreview previewUpgrade(const Sources& sources, const PlanSettings& settings, KarpenterVersion target,
                              const Control& control = {});

namespace answers {

UpgradePreview previewUpgrade(const Snapshot& snapshot, KarpenterVersion target, const Control& control = {});

} // namespace answers

} // namespace cutlist
