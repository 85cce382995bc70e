#pragma once

#include "formats/export/export.h"

namespace cutlist {

/// The objects as one `List` in JSON, ending in a line break.
std::string listJson(std::vector<Value> objects);
std::string exportJson(const Export& exported);

/// Private when any object may hold a secret.
FileAccess accessFor(const Export& exported);
/// Throws InputError when `path` is one of `sources`.
void refuseToOverwrite(const std::string& path, const Sources& sources);

} // namespace cutlist
