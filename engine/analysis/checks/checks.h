#pragma once

#include "simulate/planner.h"

namespace cutlist {

/// What is wrong or wasteful in a project, beyond `project.findings`: the checks that need the catalog, or several
/// objects at once. Quick enough to run on every edit. Throws InputError for a GPU list that names no accelerator.
Findings checkProject(const Project& project, const Planner& planner);

} // namespace cutlist
