#pragma once

#include "analysis/explain/explain.h"

namespace cutlist::explain {

Funnel traceFunnel(const Planner& planner, const Project& project, const PendingPods& pending, const Refusal& refusal);

/// The nearest miss first.
Refusals byNearness(Refusals refusals);

} // namespace cutlist::explain
