#pragma once

#include "formats/source.h"
#include "model/edit.h"

namespace cutlist {

/// What the edits would do to the text, as a unified diff. Throws InputError.
std::string diffOfEdits(const Sources& sources, const Edits& edits);

} // namespace cutlist
