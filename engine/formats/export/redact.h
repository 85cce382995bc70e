#pragma once

#include "core/value.h"

namespace cutlist {

/// Takes out of a cluster's object whatever may hold a secret, and leaves all that planning reads. Containers,
/// volumes, annotations and storage keep only fields known to be needed; in the rest of a custom kind, environments,
/// commands and settings named like credentials are dropped.
void redact(Value& object);

} // namespace cutlist
