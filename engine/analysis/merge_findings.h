#pragma once

#include "core/finding.h"

namespace cutlist {

/// Drops exact repeats. Of many with one code and severity, keeps the first few; the last counts the rest.
void mergeRepeats(Findings& findings);

} // namespace cutlist
