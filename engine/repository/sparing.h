#pragma once

#include "formats/input/read_project.h"

#include <map>

namespace cutlist::repo {

/// The files that the user named, by the name that findings give them. One that cannot be opened twice is open.
using NamedFiles = std::map<std::string, std::shared_ptr<InputFile>>;

/// Reads the sources, and moves what is bad in them to their `unread`: a whole file, or the one object that lacks a
/// variable or was rendered wrong. Throws InputError for what is wrong with a file that was `named`, or with no file.
Project readSparingly(Sources& sources, const NamedFiles& named, const Overrides& overrides, const Control& control);

} // namespace cutlist::repo
