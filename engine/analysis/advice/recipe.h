#pragma once

#include "analysis/advice/exposure.h"

namespace cutlist::advice {

/// Which of its types a pool keeps. 0 leaves a thing as it is.
struct TypeLimits {
    std::int64_t mostVcpus = 0;
    std::int64_t leastVcpus = 0;
    std::int64_t mostMemoryMib = 0;
    std::int64_t mostGpus = 0;
    std::int64_t leastGpus = 0;
    /// Keeps this many families of each accelerator model in use: the best value for the pool's pods, whether the pool
    /// allows them now or not. More follow when a spot pool needs them.
    int families = 0;
    std::string category; ///< That those families must have; empty for any.

    auto operator<=>(const TypeLimits&) const = default;
};

/// The edits to one pool. The default changes nothing.
struct Recipe {
    TypeLimits limits;
    /// Splits the pool: a copy with these limits is tried first, and takes the pods whose shape fits it.
    std::optional<TypeLimits> front;
    Risks opened;
    /// Shuts out ARM and burstable types that the pool allows but does not use, lest new limits bring them in.
    bool pinned = true;

    auto operator<=>(const Recipe&) const = default;
};

} // namespace cutlist::advice
