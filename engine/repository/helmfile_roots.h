#pragma once

#include "repository/roots.h"

namespace cutlist::repo {

/// One for each environment of each helmfile that no other includes. Nothing is run to find them.
std::vector<Root> helmfileRoots(Workspace& workspace);

} // namespace cutlist::repo
