#pragma once

#include "model/unread.h"

namespace cutlist {

/// A source of pods that was not read, and is not the same on both sides of a comparison.
struct UnreadChange {
    enum class How : std::uint8_t { Added, Removed, Edited };

    How how;
    Unread source; ///< As it is after, unless it was removed.
};

std::string_view toString(UnreadChange::How how);
std::vector<UnreadChange> unreadChanges(const std::vector<Unread>& before, const std::vector<Unread>& after);

} // namespace cutlist
