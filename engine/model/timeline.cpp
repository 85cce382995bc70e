#include "model/timeline.h"

#include "core/text.h"

#include <algorithm>

namespace cutlist {

const NodeDelays& Timeline::delaysOf(std::string_view instanceType) const {
    for (const auto& [glob, own] : delaysByType)
        if (globMatches(glob, instanceType))
            return own;
    return delays;
}

double valueAt(const Steps& steps, Millis at) {
    const auto next = std::ranges::upper_bound(steps, at, {}, &SeriesStep::at);
    return next == steps.begin() ? 0 : std::prev(next)->value;
}

} // namespace cutlist
