#pragma once

#include "core/value.h"

namespace cutlist {

/// Null unless the text is one whole JSON object. Unlike the loader's errors, this can quote no part of a secret.
Value parseJsonObject(std::string text);

} // namespace cutlist
