#pragma once

#include "formats/source.h"

namespace cutlist {

/// Writes a whole project to one file, without its secrets, and returns warnings of what was left out. It replaces
/// an input only when that is the whole project and loses nothing. Throws InputError.
Findings saveAsOneFile(const Sources& sources, const std::string& path, const Control& control = {});

} // namespace cutlist
