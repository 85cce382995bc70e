#pragma once

#include "formats/input/source.h"
#include "model/timeline_spec.h"

// The files that a timeline names. A repository is not trusted, so they must lie within the project.
namespace cutlist {

/// Where the file or folder is. It must be under the Scenario's folder or one of `folders`, links followed, and not
/// hidden there. Throws InputError.
std::string locateNamedFile(const NamedFile& file, const std::vector<std::string>& folders);
/// The text of a series or a log. Throws InputError, at once for one past the limits.
SourceFile openNamedFile(const NamedFile& file, const std::vector<std::string>& folders);

/// The file itself, or the YAML and JSON files under a folder, by name.
std::vector<std::string> manifestsAt(const std::string& path);

bool isSameFile(const std::string& one, const std::string& other);

/// Takes out the timeline's series, logs and later edits, which are no part of the project at its start, unless
/// `overrides` lays them over it. Empty when there were none.
std::optional<Sources> withoutFilesOfTimeline(const TimelineSpec& spec, const Overrides& overrides,
                                              const Sources& sources);

} // namespace cutlist
