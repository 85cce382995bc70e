#include "answers/proof.h"

#include "analysis/whatif/replay.h"
#include "core/wording.h"
#include "formats/editing/editing.h"
#include "formats/input/read_project.h"

#include <cmath>

namespace cutlist {
namespace {

std::optional<Project> readEdited(const ProjectText& text, const Edits& edits, const Control& control) {
    try {
        Project edited = readProject(applyEdits(text.sources, edits), text.overrides, control.quiet());
        edited.applied = text.project.applied;
        return edited;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

void proveInText(WorkloadExplanation& explanation, const ProjectText& text, const Planner& planner,
                 const PlanOptions& options, const Control& control) {
    std::erase_if(explanation.fixes, [&](const Fix& fix) {
        control.report("Checking fixes", 0, 0);
        const std::optional<Project> edited = readEdited(text, fix.edits, control);
        if (!edited)
            return true;
        std::int64_t pending = 0;
        for (const PendingPods& pods : whatif::replay(planner, *edited, options, control.quiet()).plan.pending)
            pending += edited->workloads[pods.workload].name == explanation.workload ? pods.count : 0;
        return pending != fix.stillPending;
    });
}

void proveInText(Advice& advice, const ProjectText& text, const Planner& planner, const PlanOptions& options,
                 const Control& control) {
    const auto fails = [&](const Suggestion& suggestion) {
        control.report("Checking suggestions", 0, 0);
        std::optional<Project> edited = readEdited(text, suggestion.edits, control);
        if (!edited)
            return true;
        const Headline result = whatif::replay(planner, *edited, options, control.quiet()).headline;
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
