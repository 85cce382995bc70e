#pragma once

#include "model/pod_spec.h"
#include "model/scenario.h"

#include <algorithm>

namespace cutlist::simulate {

/// EvictionCost: each pod counts as one, and as more or less when its owner says how much it matters.
inline double evictionCost(const PodSpec& pod, const KarpenterSettings& settings) {
    std::int64_t stated = pod.deletionCost;
    if (settings.rules.disruptionCostAnnotation)
        stated = pod.disruptionCost.value_or(settings.podDeletionCostManagement ? 0 : pod.deletionCost);
    const double cost = 1 + static_cast<double>(stated) / (1 << 27) + static_cast<double>(pod.priority) / (1 << 25);
    return std::clamp(cost, -10.0, 10.0);
}

} // namespace cutlist::simulate
