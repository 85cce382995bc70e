#pragma once

#include "formats/input/source.h"
#include "model/edit.h"

namespace cutlist {

/// Edits as a difference to the repository's own files. What no file can take is shown as it would be rendered, or as
/// a patch for the overlay, under a comment that says where to make it. Throws InputError.
std::string diffOfEdits(const Sources& sources, const Edits& edits);
/// The same for each of several alternatives, in one pass over the text.
std::vector<std::string> diffsOfEdits(const Sources& sources, const std::vector<Edits>& alternatives);

} // namespace cutlist
