#pragma once

#include "core/finding.h"

namespace cutlist {

/// Makes the findings of one cause into one, with all of them as its `objects`, and puts the gravest first. Those of
/// one code and severity share a cause when they state the same, or state none and have the same remedy. Only exact
/// repeats are dropped, and a finding that is already merged stays as it is.
void mergeRepeats(Findings& findings);

} // namespace cutlist
