#pragma once

#include "core/value.h"

namespace cutlist {

/// Whether `status` is that of the container, and says that it has other amounts than it requests.
inline bool isBeingResized(const Value& container, const Value& status) {
    const Value& requests = container["resources"]["requests"];
    const auto differs = [&](const Value& held) { return !held.members().empty() && !(held == requests); };
    return status["name"].text() == container["name"].text() &&
           (differs(status["allocatedResources"]) || differs(status["resources"]["requests"]));
}

} // namespace cutlist
