#pragma once

#include "core/value.h"

namespace cutlist {

/// What unquoted text means in YAML 1.1, as Kubernetes reads it. Integers come out in decimal.
Value plainScalar(std::string_view text);

} // namespace cutlist
