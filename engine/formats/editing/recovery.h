#pragma once

#include "formats/input/source.h"

// Unsaved work, kept against a crash. For a file on disk it holds only the lines that were edited, so it stays small,
// and copies none of the secrets that a dump may have.
namespace cutlist {

/// `onDisk` has the saved text of each file that has a place on disk.
std::string writeRecovery(const Sources& current, const Sources& onDisk);

/// The paths of the files with unsaved work. Throws InputError, as for a newer version of the format.
std::vector<std::string> listRecovery(const SourceFile& recovery);

struct Recovered {
    Sources current;
    Sources onDisk;
    /// Files that have changed since. Their edits were made where they still fit, and else kept as comments at the end.
    std::vector<std::string> changed;
};

/// Reads the files as they are now, and makes the edits again. Throws InputError.
Recovered readRecovery(const SourceFile& recovery, const Control& control = {});

} // namespace cutlist
