#pragma once

#include "analysis/advice/advice.h"
#include "analysis/explain/explain.h"
#include "formats/input/source.h"

// Analyses prove their edits on the model. Text can hold more than the model shows: an anchor that two objects share,
// an old API version, a pool that a GPU list copies. These write each edit into the text, read it again, plan it, and
// drop those that do not keep their promise.
namespace cutlist {

/// A project with the text and the overrides that it was read from.
struct ProjectText {
    const Project& project;
    const Sources& sources;
    const Overrides& overrides;
};

void proveInText(WorkloadExplanation& explanation, const ProjectText& text, const Planner& planner,
                 const PlanOptions& options, const Control& control = {});
void proveInText(Advice& advice, const ProjectText& text, const Planner& planner, const PlanOptions& options,
                 const Control& control = {});

} // namespace cutlist
