#pragma once

#include "formats/input/read_project.h"

namespace cutlist {

/// Reads a project again and again, parsing only the documents whose text has changed. Calls take turns.
class ReadCache {
public:
    ReadCache();
    ~ReadCache();

    /// The same as readProject. After an error or a cancel, it still has what it had.
    Project read(const Sources& sources, const Overrides& overrides = {}, const Control& control = {});

private:
    struct Files;
    std::unique_ptr<Files> m_files;
};

} // namespace cutlist
