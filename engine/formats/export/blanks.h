#pragma once

#include "formats/export/export.h"

namespace cutlist {

/// Writes the answers into a pool or node class, and returns a blank for each field that still needs one.
/// A placeholder is `${NAME}`, `$NAME`, `{{ NAME }}` or `<NAME>`.
std::vector<Blank> fillBlanks(ExportedObject& object, const Labels& answers);

} // namespace cutlist
