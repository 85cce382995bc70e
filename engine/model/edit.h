#pragma once

#include "core/value.h"
#include "model/origin.h"

namespace cutlist {

/// One change to the input, as data. Forms, fixes and advice all produce these; engine/formats writes them into text.
struct Edit {
    enum class Action : std::uint8_t {
        Set,    ///< Puts `value` at `path`, making parents as needed. With an empty path, adds or replaces the object.
        Append, ///< Adds `value` to the end of the list at `path`, making it if needed.
        Remove, ///< Removes what is at `path`. With an empty path, removes the object.
    };

    Action action = Action::Set;
    ObjectId object;
    Path path;
    Value value;
};

using Edits = std::vector<Edit>;

} // namespace cutlist
