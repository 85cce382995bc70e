#pragma once

#include "formats/editing.h"
#include "model/project.h"

namespace cutlist {

/// A GPU list to start from, as in formats/starters.h. It claims the first workload that asks for a GPU and has no
/// list yet. `project` may be null.
Edits addGpuList(const std::vector<ObjectEntry>& objects, const Project* project);

} // namespace cutlist
