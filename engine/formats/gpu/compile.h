#pragma once

#include "model/gpu_preference.h"
#include "model/project.h"

// A GPU list as objects that stock Karpenter obeys.
namespace cutlist {

/// The NodePool for each choice, weighted in their order. Each is a copy of the pool of `project` that would have
/// served the choice for a pod like `sample`, so that it keeps that pool's node class, limits and disruption.
std::vector<Value> compilePools(const GpuPreference& list, const Project& project, const PodSpec& sample);

/// What the list adds to that pod, as in PodRules::rules. Under WeightedNodePools, `project` must have its pools.
Value compileRules(const GpuPreference& list, const Project& project, const PodSpec& pod);

} // namespace cutlist
