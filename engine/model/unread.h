#pragma once

#include "core/finding.h"

namespace cutlist {

/// Something of the input that may run pods, and that the plan leaves out.
struct Unread {
    std::string kind;
    std::string name;
    Location location;
    std::string reason;
    std::string remedy;

    bool operator==(const Unread&) const = default;
};

} // namespace cutlist
