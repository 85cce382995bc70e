#pragma once

#include "analysis/cost/cost.h"
#include "core/control.h"
#include "model/edit.h"

namespace cutlist {

class Planner;

/// What makes an edit more than a matter of price.
enum class Risk : std::uint8_t { Spot, Arm64, Burstable, OtherGpu };

/// "spot", "arm64", "burstable", "other-gpu"
std::string_view toString(Risk risk);
/// "spot nodes can be taken back at two minutes' notice"
std::string_view describe(Risk risk);
std::vector<Risk> allRisks();

/// How much choice an edit leaves a pool. A new pool had 0 of each.
struct Resilience {
    std::string pool;
    int typesBefore = 0;
    int typesAfter = 0;
    int zonesBefore = 0;
    int zonesAfter = 0;
};

/// Edits to the project as it stands, with the figures of their replay.
struct Suggestion {
    std::string title;
    std::vector<std::string> changes; ///< Each edit, in words.
    Edits edits;                      ///< formats/edit_diff.h shows them as a diff.
    std::vector<Risk> risks;
    Headline headline; ///< Of the plan after the edits.
    double savingPerMonth = 0;
    double savingShare = 0; ///< Of the bill, 0 to 1.
    std::vector<Resilience> resilience;
    std::int64_t driftedNodes = 0; ///< Running nodes that Karpenter would replace.
};

struct AdviceOptions {
    std::vector<Risk> accepted; ///< Edits with only these risks count as ordinary ones.
};

struct Advice {
    Headline now;
    /// No fleet that runs the placed pods, without a risk that was not accepted, costs less a month.
    /// Empty when it cannot be stated; `notes` says why.
    std::optional<double> lowerBound;
    std::vector<Suggestion> suggestions; ///< Alternatives, not steps: the largest saving first, then simpler ones.
    std::vector<Suggestion> risky;       ///< Each saves more than the best of the others.
    std::vector<std::string> notes;      ///< What the search left alone, and why.
    int plans = 0;                       ///< That the search made.

    /// Reports number `suggestions` from 1, and go on through `risky`. Null when there is no such number.
    const Suggestion* numbered(std::int64_t number) const;
};

/// Searches for NodePool edits that run the same pods for less. `plan` must be the plan of `project`.
/// The same input gives the same advice. Reports progress, and throws Cancelled.
Advice advise(const Planner& planner, const Project& project, const Plan& plan, const AdviceOptions& options = {},
              const Control& control = {});

} // namespace cutlist
