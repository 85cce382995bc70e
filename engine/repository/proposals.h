#pragma once

#include "formats/input/source.h"
#include "model/edit.h"

namespace cutlist {

/// Edits as a difference to the repository's own files. What no file can take is shown as it would be rendered, or as
/// a patch for the overlay, under a comment that says where to make it. Throws InputError.
std::string diffOfEdits(const Sources& sources, const Edits& edits);

} // namespace cutlist
