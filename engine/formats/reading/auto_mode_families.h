#pragma once

#include "model/project.h"

namespace cutlist {

/// Lets Auto Mode's node classes launch the families that its running nodes have, whatever our list says.
void allowRunningFamilies(Project& project);

} // namespace cutlist
