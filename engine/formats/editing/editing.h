#pragma once

#include "formats/input/source.h"
#include "model/edit.h"

#include <optional>

namespace cutlist {

/// An object of the input, and where its text stands.
struct ObjectEntry {
    ObjectId id;
    std::string apiVersion;
    std::size_t file = 0; ///< Index into Sources::files.
    Span span;            ///< Its whole document with leading comments, or its item in a List.
};

/// Every object, in input order. Throws InputError.
std::vector<ObjectEntry> listObjects(const Sources& sources, const Control& control = {});
/// Parses only that object. Spans count from the start of its file.
Value loadObject(const Sources& sources, const ObjectEntry& entry);
/// The last object that starts at or above that line of that file; null when there is none.
const ObjectEntry* objectAt(const Sources& sources, const std::vector<ObjectEntry>& objects, const Location& location);
/// The deepest field of `object` that starts at or spans `line`.
Path pathAtLine(const Value& object, int line);

/// Writes edits into the text, and keeps every other byte. New objects go beside others of their kind, else at the
/// end of the first file. Files that did not change keep their `text` pointer. Throws InputError.
Sources applyEdits(const Sources& sources, const Edits& edits);

} // namespace cutlist
