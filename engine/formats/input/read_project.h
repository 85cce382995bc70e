#pragma once

#include "formats/input/source.h"
#include "model/project.h"

namespace cutlist {

class InputFile;

/// Turns text into the model. Throws InputError for input that cannot be planned.
Project readProject(const Sources& sources, const Overrides& overrides = {}, const Control& control = {});

/// The same from files, without holding a whole one in memory.
Project readProject(const std::vector<std::string>& files, const Overrides& overrides = {},
                    const Control& control = {});

/// What readOrSpare() asks of its caller.
struct Sparing {
    /// Opens a source that has no text, to be streamed.
    std::function<std::shared_ptr<InputFile>(const std::string& path)> open;
    /// Takes what is at fault out of the sources, or gives false. `file` is the one that was being read, if any.
    std::function<bool(const Finding& fault, const SourceFile* file)> spare;
};

/// Reads the sources again after each fault that is spared. Throws InputError for any other.
Project readOrSpare(const Sources& sources, const Sparing& sparing, const Overrides& overrides, const Control& control);

} // namespace cutlist
