#pragma once

#include "editors/hints.h"

namespace cutlist::ui {

/// AIBrix's two rules for placing a cache. Its value is a pod spec.
Field* cachePlacementFields(const Hints& hints);

// The value of each of these is the whole object.
Field* kvCacheFields(const Hints& hints);
Field* vineyardFields(const Hints& hints);

} // namespace cutlist::ui
