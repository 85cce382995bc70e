#pragma once

#include "formats/reading/field.h"

// The annotation karpenter.sh/do-not-disrupt. Both warn of the older ones, which Karpenter v1 ignores.
namespace cutlist {

/// "true" protects a pod for good. A duration does until the pod is that old, and for good while it has not started.
bool protectsPod(const Field& annotations, const Field& startTime);
/// That duration; 0 for any other value.
std::int64_t protectedSeconds(const Field& annotations);
/// Only "true" protects a node.
bool protectsNode(const Field& annotations);

} // namespace cutlist
