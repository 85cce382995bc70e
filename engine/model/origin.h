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

/// "apps" of "apps/v1"; empty for "v1".
inline std::string_view apiGroupOf(std::string_view apiVersion) {
    const std::size_t slash = apiVersion.find('/');
    return apiVersion.substr(0, slash == std::string_view::npos ? 0 : slash);
}

} // namespace cutlist
