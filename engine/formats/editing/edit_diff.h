#pragma once

#include "formats/editing/abridged.h"
#include "formats/input/source.h"
#include "model/origin.h"

#include <set>

namespace cutlist {

/// A unified diff that quotes only the fields that planning reads, of the `edited` objects: the context stops short of
/// any other field or comment, and on a changed line "…" stands for them. Throws InputError.
std::string diffOfFile(const SourceFile& before, const SourceFile& after, const std::set<ObjectId>& edited,
                       const editing::LinesLeftOut& leftOut = {});

} // namespace cutlist
