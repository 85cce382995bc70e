#pragma once

#include "model/origin.h"

#include <optional>
#include <span>

namespace cutlist {

/// A kind that planning reads, as an API server offers it.
struct ApiKind {
    std::string_view kind;
    std::string_view group; ///< Empty for the core group.
    std::string_view plural;
    std::vector<std::string_view> versions; ///< Those that we read, best first.
    std::string_view usedThrough = {};      ///< When set, the kind matters only to objects that have this field.
};

/// In the order that an import lists them.
std::span<const ApiKind> plannedKinds();

/// One version of a kind.
struct ApiResource {
    const ApiKind* kind = nullptr;
    std::string version;

    std::string apiVersion() const;
    /// Of the list across all namespaces.
    std::string path() const;
    std::string path(const ObjectId& object) const;
};

/// Empty for a kind that planning does not read.
std::optional<ApiResource> findResource(std::string_view apiVersion, std::string_view kind);

} // namespace cutlist
