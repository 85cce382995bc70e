#pragma once

#include "formats/reading/field.h"
#include "formats/reading/reading.h"

// The zones and images that a cluster has resolved a node class's selector terms to.
namespace cutlist {

/// The class's `pinned` must be set.
void readNodeClassStatus(const Field& status, NodeClass& nodeClass);
/// Gives a manifest the status of the cluster's copy that it replaces, as far as its terms select the same.
void inheritNodeClassStatus(Reading& reading);

} // namespace cutlist
