#pragma once

#include "model/replay_log.h"
#include "simulate/planner.h"

namespace cutlist::literal {

/// A replay in which nothing sleeps and nothing is remembered. Each second, every controller looks at every workload,
/// every pending pod is tried on every node, each round is run, and each pass tries each candidate. The timeline's
/// times must be whole seconds. Throws std::logic_error if a count that the engine keeps differs from a recount.
ReplayLog tickingReplay(const Planner& planner, const Timeline& timeline, std::uint64_t seed);

/// The first row in which two logs differ; empty when there is none.
std::string differenceOf(const ReplayLog& left, const ReplayLog& right);

} // namespace cutlist::literal
