#pragma once

#include "core/finding.h"

namespace cutlist {

/// Those of `after` that `before` lacks, one for each object. One that has only moved, or whose figures differ, is old.
Findings newFindings(const Findings& before, const Findings& after);

} // namespace cutlist
