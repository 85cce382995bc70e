#pragma once

#include "formats/input/source.h"
#include "model/edit.h"

namespace cutlist {

/// What the edits would do to the text, as a unified diff. It quotes only fields that planning reads: the context
/// stops short of any other field or comment, and on a changed line "…" stands for them. Throws InputError.
std::string diffOfEdits(const Sources& sources, const Edits& edits);

} // namespace cutlist
