#pragma once

#include "model/project.h"

namespace cutlist {

/// Both projects hold the paths `shared`, such as a dump. What BEFORE's own files have and AFTER's lack is deleted by
/// the change, so this takes the dump's copy of it out of `after`: workloads, DaemonSets, pools and disruption budgets.
void carryOutDeletions(const Project& before, Project& after, const std::vector<std::string>& shared);

} // namespace cutlist
