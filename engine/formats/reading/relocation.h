#pragma once

#include "formats/input/provenance.h"

namespace cutlist {

/// The object of the repository's file that a rendered one was made from; null when that is not known.
const Value* writtenFormOf(const Value& object, const SourceProvenance& provenance);

/// The line of `provenance.place.file` for a line of the source.
int relocatedLine(int line, const SourceProvenance& provenance);

/// Gives each part of a rendered object the line of the field that states it, or else that of the object as written.
void relocate(Value& object, const SourceProvenance& provenance);

/// Whether what the object deploys stands for it. `provenance` is that of its source, and may be null.
bool wasFollowed(const Value& object, const SourceProvenance* provenance);

/// Readies an object of a source for planning, and relocates it if need be. False for one that has been followed.
bool putInPlace(Value& object, const SourceProvenance* provenance);

} // namespace cutlist
