#pragma once

#include <cstdint>
#include <string_view>

// What chance settles in a cluster. A draw depends only on what it is about, and not on the draws before it, so two
// variants meet the same luck where they do the same thing.
namespace cutlist::simulate {

enum class Draw : std::uint8_t { PodUid, NodeName, SchedulerTie, PreemptionStart, LoopPhase, Interruption };

/// SplitMix64's step.
inline std::uint64_t stirredWith(std::uint64_t state, std::int64_t part) {
    state += 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(part);
    state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9U;
    state = (state ^ (state >> 27)) * 0x94d049bb133111ebU;
    return state ^ (state >> 31);
}

inline std::uint64_t stirredWith(std::uint64_t state, std::string_view text) {
    for (const char letter : text)
        state = stirredWith(state, static_cast<unsigned char>(letter));
    return state;
}

template <typename... Parts>
std::uint64_t drawn(std::uint64_t seed, Draw what, const Parts&... parts) {
    std::uint64_t state = stirredWith(stirredWith(seed, 0), static_cast<std::int64_t>(what));
    ((state = stirredWith(state, parts)), ...);
    return state;
}

} // namespace cutlist::simulate
