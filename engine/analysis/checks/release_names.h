#pragma once

#include "model/repository.h"

namespace cutlist {

/// A chart's template serves any number of releases. Adds to each finding that points at one which release is meant.
void nameReleases(Findings& findings, const RepositoryFacts& repository);

} // namespace cutlist
