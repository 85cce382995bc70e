#pragma once

#include "core/control.h"
#include "model/replay_log.h"

namespace cutlist {

class Planner;

/// Runs the cluster against a clock. The same timeline and seed give the same log, and any number of threads may share
/// the planner. Progress is in seconds of the span. Throws Cancelled, and InputError past a limit.
ReplayLog replay(const Planner& planner, const Timeline& timeline, std::uint64_t seed, const Control& control = {});

/// The most pods that one replay makes in all.
inline constexpr std::int64_t maxPodLives = 20'000'000;
/// The most nodes that it launches.
inline constexpr std::int64_t maxNodeLives = 500'000;

} // namespace cutlist
