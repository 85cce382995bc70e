#pragma once

#include "core/finding.h"

namespace cutlist {

/// Names an object of the input. `ns` is "default" when unstated, and empty for cluster-scoped kinds.
struct ObjectId {
    std::string kind;
    std::string ns;
    std::string name;

    auto operator<=>(const ObjectId&) const = default;
};

/// The object that a model value was read or compiled from. `id.kind` is empty for one that was assumed.
struct Origin {
    ObjectId id;
    Location location;

    bool operator==(const Origin&) const = default;
};

} // namespace cutlist
