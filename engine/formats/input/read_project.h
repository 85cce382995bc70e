#pragma once

#include "formats/input/source.h"
#include "model/project.h"

namespace cutlist {

/// Turns text into the model. Throws InputError for input that cannot be planned.
Project readProject(const Sources& sources, const Overrides& overrides = {}, const Control& control = {});

/// The same from paths, without holding whole files in memory. A bad file within a folder is unread, and no error.
Project readProject(const std::vector<std::string>& paths, const Overrides& overrides = {},
                    const Control& control = {});

} // namespace cutlist
