#pragma once

#include "invocation.h"
#include "model/labels.h"

namespace cutlist::cli {

/// `--set`, for the blanks of an export.
Options answerOptions();
/// Throws UsageError.
Labels answersOf(const Invocation& call);

} // namespace cutlist::cli
