#pragma once

#include "core/control.h"
#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

class Planner;

struct CurvePoint {
    std::int64_t replicas = 0;
    double perMonth = 0; ///< The whole project's bill.
    std::int64_t nodes = 0;
    std::int64_t pendingPods = 0;
};

struct CurveRange {
    std::int64_t from = 0;
    std::int64_t to = 0;
    int plans = 60; ///< The most to make. A range no longer than this is planned at every count.
};

/// From none to twice the workload's replicas, or to its peak, with fewer plans for a larger project.
CurveRange suggestCurveRange(const Project& project, int workload);

/// The bill against one workload's replicas, ascending; each point is a whole plan. A long range is sampled, and the
/// plans left over find the exact counts at which the cost steps. Reports progress, and throws Cancelled.
std::vector<CurvePoint> costCurve(const Planner& planner, const Project& project, int workload, const CurveRange& range,
                                  const PlanOptions& options = {}, const Control& control = {});

} // namespace cutlist
