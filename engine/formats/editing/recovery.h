#pragma once

#include "formats/input/source.h"

// Unsaved work, kept against a crash. For a file on disk it holds only the lines that were edited, so it stays small,
// and copies none of the secrets that a dump may have.
namespace cutlist {

/// How the repository that the work was done in is opened. No paths stand for any other project.
struct RecoveryOrigin {
    std::vector<std::string> paths;
    std::string environment;
};

/// `onDisk` has the saved text of each file that has a place on disk, and what was rendered, before any edit.
std::string writeRecovery(const Sources& current, const Sources& onDisk, const RecoveryOrigin& origin = {});
/// Throws InputError.
RecoveryOrigin originOfRecovery(const SourceFile& recovery);

/// The paths of the files with unsaved work. Throws InputError, as for a newer version of the format.
std::vector<std::string> listRecovery(const SourceFile& recovery);

struct Recovered {
    Sources current;
    Sources onDisk;
    /// Files that have changed since. Their edits were made where they still fit, and else kept as comments at the end.
    std::vector<std::string> changed;
};

/// Reads the files as they are now, and makes the edits again. `repository` is the origin, opened. Throws InputError.
Recovered readRecovery(const SourceFile& recovery, const Control& control = {}, const Sources& repository = {});

} // namespace cutlist
