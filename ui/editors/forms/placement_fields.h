#pragma once

#include "editors/hints.h"

namespace cutlist::ui {

/// Where a pod may run: selectors, tolerations, spread and affinity. Its value is a pod spec. A new spread or affinity
/// term selects the pods that have `ownLabels()`.
Field* placementFields(const Hints& hints, const std::function<Value()>& ownLabels);

} // namespace cutlist::ui
