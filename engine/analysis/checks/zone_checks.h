#pragma once

#include "simulate/planner.h"

// The findings of zones that were assumed.
namespace cutlist {

/// Names them.
Findings checkAssumedZones(const Project& project, const Catalog& catalog);
/// For pods that are pending for want of a type in them, names another zone that has one.
Findings checkOtherZones(const Planner& planner, const Project& project, const Plan& plan);

} // namespace cutlist
