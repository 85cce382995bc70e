#pragma once

#include "repository/roots.h"

namespace cutlist::repo {

/// What an environment leaves out of its folder, and what was assumed to follow it. `alone` says that no other path
/// of the input can bring pools.
Findings remarksOn(const Root& root, const Course& course, const Followed& followed, const Workspace& workspace,
                   bool alone);

} // namespace cutlist::repo
