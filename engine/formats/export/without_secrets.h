#pragma once

#include "core/files.h"
#include "formats/input/source.h"

namespace cutlist {

struct SafeSources {
    Sources sources;
    Findings findings; ///< Empty when nothing was taken out.
};

/// The same project without the kinds that planning does not read, and with objects from a cluster redacted. It
/// plans the same. Documents that lose nothing keep their comments and layout. Throws InputError.
SafeSources withoutSecrets(const Sources& sources, const Control& control = {});

/// For saving a file to `path`: private when it is new there, and its text may hold a secret.
FileAccess accessFor(const SourceFile& file, const std::string& path);

} // namespace cutlist
