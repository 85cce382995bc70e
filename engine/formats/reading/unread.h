#pragma once

#include "model/project.h"

namespace cutlist {

/// Lists it, with a warning of this code.
void addUnread(Project& project, std::string code, Unread unread);
/// Gives a warning to each entry that has none, puts those warnings first, and sorts the entries.
void settleUnread(Project& project);

} // namespace cutlist
