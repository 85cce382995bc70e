#pragma once

#include "formats/input/source.h"
#include "model/edit.h"

#include <map>
#include <optional>

namespace cutlist::editing {

/// From a line of an abridged text on, counted from 0, how many lines were left out above it.
using LinesLeftOut = std::map<std::size_t, std::size_t>;

/// Sources without the documents and items that lie far from some objects. Editing those gives the same changes.
struct Abridged {
    Sources sources;
    std::map<std::string, LinesLeftOut> leftOut; ///< By path.
};

/// Empty unless every edited object is there already. Throws InputError.
std::optional<Abridged> abridgedFor(const Sources& sources, const Edits& edits);

} // namespace cutlist::editing
