#pragma once

#include "model/node_pool.h"
#include "schedule/type_index.h"

namespace cutlist::schedule {

struct OverlaidTypes {
    TypeList list;
    std::vector<std::string> dropped; ///< Overlays that collided with an earlier one of equal weight.
};

/// The types with the overlays' prices and capacity, for a pool that gives its nodes `poolLabels`.
OverlaidTypes applyOverlays(const TypeIndex& types, std::vector<NodeOverlay> overlays, const Labels& poolLabels);

} // namespace cutlist::schedule
