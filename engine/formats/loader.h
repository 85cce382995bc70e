#pragma once

#include "core/value.h"
#include "formats/source.h"

namespace cutlist {

/// The documents of a YAML or JSON file, empty ones left out, with each value's span. Throws InputError.
std::vector<Value> loadDocuments(const SourceFile& file, const Control& control = {});

} // namespace cutlist
