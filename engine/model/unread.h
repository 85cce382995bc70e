#pragma once

#include "core/finding.h"

namespace cutlist {

/// Something of the input that may run pods, and that the plan leaves out.
struct Unread {
    std::string kind;
    std::string name;
    Location location;
    std::string reason; ///< The same for all that one cause leaves unread, so it does not name the object.
    std::string remedy;
    std::string ns = {};
    std::uint64_t content = 0; ///< A hash of what it says, by which two inputs are compared. It is never shown.

    /// "HelmRelease/shop"
    std::string label() const { return kind + "/" + name; }

    bool operator==(const Unread&) const = default;
};

} // namespace cutlist
