#pragma once

#include "invocation.h"
#include "model/labels.h"

namespace cutlist::cli {

/// Throws UsageError.
Labels answersOf(const Invocation& call);

} // namespace cutlist::cli
