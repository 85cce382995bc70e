#pragma once

#include "core/value.h"

namespace cutlist::editing {

/// Puts `text` in place of the bytes from `begin` up to `end`.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

/// Only removals may overlap. Insertions at one offset take effect in the order given.
std::string spliced(std::string_view text, std::vector<Splice> splices);

struct PatchStyle {
    std::string_view lineBreak = "\n";
    /// Writes each string on one line, in the writer's own quoting, so that nothing around it can change it.
    bool cautious = false;
};

/// The least that turns `written`, a document loaded from `text`, into `wanted`. A change to an anchored value also
/// changes its aliases, so the caller must load the result and patch again until the two agree.
std::vector<Splice> patch(std::string_view text, const Value& written, const Value& wanted, PatchStyle style);

} // namespace cutlist::editing
