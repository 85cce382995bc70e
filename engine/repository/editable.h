#pragma once

#include "formats/editing/editing.h"

// What an editor needs of a repository, beyond changes.h.
namespace cutlist {

/// Whether the folder is more than its plain files: it has environments, or something was rendered or left unread.
bool isRepository(const Sources& sources);

/// Puts first the file that takes new kinds of object, so that they go into nothing that is deployed. It is the
/// Scenario's, or else an empty `cutlist.yaml` in `folder`, which is not on disk yet.
Sources withScenarioFile(Sources sources, const std::string& folder);

/// The rendered object that a place in the repository gave rise to; null when there is none.
const ObjectEntry* renderedObjectAt(const Sources& sources, const std::vector<ObjectEntry>& objects,
                                    const Location& location);

} // namespace cutlist
