#include "answers/proof.h"

#include "analysis/whatif/replay.h"
#include "core/wording.h"
#include "formats/editing/editing.h"
#include "formats/input/read_cache.h"
#include "simulate/planner.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cutlist {
namespace {

std::optional<Project> readEdited(const Snapshot& snapshot, const Edits& edits, const Control& control) {
    try {
        Project edited =
            snapshot.readCache->read(applyEdits(snapshot.sources, edits), snapshot.overrides, control.quiet());
        edited.applied = snapshot.project.applied;
        return edited;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// The pods that stay pending after some edits, by workload. Empty when the edited text cannot be read.
using PendingAfter = std::optional<std::map<std::string, std::int64_t>>;

PendingAfter pendingAfter(const Snapshot& snapshot, const Edits& edits, const Control& control) {
    const std::optional<Project> edited = readEdited(snapshot, edits, control);
    if (!edited)
        return std::nullopt;
    std::map<std::string, std::int64_t> counts;
    for (const PendingPods& pods : snapshot.planner->plan(*edited, snapshot.plan.options, control.quiet()).pending)
        counts[edited->workloads[pods.workload].name] += pods.count;
    return counts;
}

} // namespace

void proveInText(std::vector<WorkloadExplanation>& explanations, const Snapshot& snapshot, const Control& control) {
    // One edit of a pool often fixes several workloads.
    std::vector<std::pair<Edits, PendingAfter>> tried;
    for (WorkloadExplanation& explanation : explanations) {
        std::erase_if(explanation.fixes, [&](const Fix& fix) {
            control.report("Checking fixes", 0, 0);
            auto known = std::ranges::find_if(tried, [&](const auto& one) { return sameEdits(one.first, fix.edits); });
            if (known == tried.end())
                known = tried.emplace(known, fix.edits, pendingAfter(snapshot, fix.edits, control));
            return !known->second || (*known->second)[explanation.workload] != fix.stillPending;
        });
    }
}

void proveInText(Advice& advice, const Snapshot& snapshot, const Control& control) {
    const auto fails = [&](const Suggestion& suggestion) {
        control.report("Checking suggestions", 0, 0);
        std::optional<Project> edited = readEdited(snapshot, suggestion.edits, control);
        if (!edited)
            return true;
        const Headline result =
            whatif::replay(*snapshot.planner, *edited, snapshot.plan.options, control.quiet()).headline;
        return result.pendingPods != suggestion.headline.pendingPods ||
               std::abs(result.perMonth - suggestion.headline.perMonth) >= 0.01;
    };
    const auto dropped = std::erase_if(advice.suggestions, fails) + std::erase_if(advice.risky, fails);
    if (dropped > 0)
        advice.notes.push_back("Left out: " + sayCount(static_cast<std::int64_t>(dropped), "suggestion") +
                               " whose edits reach further in the text than one pool, as through an anchor or a GPU "
                               "list. Export the project to get advice on plain NodePools.");
}

} // namespace cutlist
