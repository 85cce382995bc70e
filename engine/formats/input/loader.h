#pragma once

#include "core/value.h"
#include "formats/input/source.h"

namespace cutlist {

/// The documents of a YAML or JSON file, empty ones left out, with each value's span. Throws InputError.
std::vector<Value> loadDocuments(const SourceFile& file, const Control& control = {});

/// The same one object at a time, with Lists opened, so that a dump of any size takes little memory.
void forEachObject(const SourceFile& file, const std::function<void(Value)>& visit, const Control& control = {});

/// The same as planning sees them: with the lines of the repository's file, and without those that were followed.
void forEachPlacedObject(const SourceFile& file, const std::function<void(Value)>& visit, const Control& control = {});

} // namespace cutlist
