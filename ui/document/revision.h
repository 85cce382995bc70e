#pragma once

#include "formats/editing/editing.h"

namespace cutlist::ui {

/// The project's text at one step of the undo history. Copies are cheap.
struct Revision {
    Sources sources;
    /// Set while the text is not YAML. `readable` and `objects` are then those of the last text that was.
    std::optional<Finding> syntaxError;
    Sources readable;
    std::shared_ptr<const std::vector<ObjectEntry>> objects = std::make_shared<std::vector<ObjectEntry>>();
};

/// Parses every file, so keep it off the UI thread.
Revision makeRevision(Sources sources, const Revision& previous = {}, const Control& control = {});

bool sameText(const std::shared_ptr<const std::string>& one, const std::shared_ptr<const std::string>& other);
/// The same files with the same text.
bool sameText(const Sources& one, const Sources& other);

} // namespace cutlist::ui
