#pragma once

#include "core/finding.h"
#include "core/value.h"

#include <memory>

namespace cutlist {

/// Names an object of the input. `ns` is "default" when unstated, and empty for cluster-scoped kinds.
struct ObjectId {
    std::string kind;
    std::string ns;
    std::string name;
    /// Its API group, unless the kind's name alone implies it: empty for Kubernetes' Job, and set for Volcano's.
    std::string group = {};

    auto operator<=>(const ObjectId&) const = default;
};

/// The object that a model value was read or compiled from. `id.kind` is empty for one that was assumed.
struct Origin {
    ObjectId id;
    Location location;
    std::shared_ptr<const Value> written; ///< The object itself. Null for those that a dump has by the thousand.

    /// The line of one of the object's fields, or else `location`. Each step of `trail` lies anywhere under the one
    /// before it: a string is a key or a scalar's text, and a number is a place in the list just found.
    Location locate(const Path& trail) const;

    bool operator==(const Origin& other) const { return id == other.id && location == other.location; }
};

/// "apps" of "apps/v1"; empty for "v1".
inline std::string_view apiGroupOf(std::string_view apiVersion) {
    const std::size_t slash = apiVersion.find('/');
    return apiVersion.substr(0, slash == std::string_view::npos ? 0 : slash);
}

} // namespace cutlist
