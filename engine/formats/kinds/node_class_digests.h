#pragma once

#include "formats/reading/field.h"
#include "model/node_class.h"

namespace cutlist {

/// Sets the class's `driftDigests` and `pinned`.
void readDriftFields(const Field& spec, NodeClass& nodeClass);

} // namespace cutlist
