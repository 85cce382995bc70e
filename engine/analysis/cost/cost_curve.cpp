#include "analysis/cost/cost_curve.h"

#include "analysis/cost/cost.h"
#include "simulate/planner.h"

#include <algorithm>
#include <cmath>

namespace cutlist {
namespace {

std::int64_t podCountOf(const Project& project) {
    std::int64_t pods = 0;
    for (const Workload& workload : project.workloads)
        pods += workload.podCount();
    return pods;
}

/// The most replicas that keep the project within what one plan takes.
std::int64_t mostReplicas(const Project& project, const Workload& workload) {
    std::int64_t perReplica = 0;
    for (const PodSet& set : workload.sets)
        perReplica += set.perReplica;
    return workload.replicas +
           std::max<std::int64_t>(maxPods - podCountOf(project), 0) / std::max<std::int64_t>(perReplica, 1);
}

/// The middle of the widest gap over which the cost changes.
std::optional<std::int64_t> nextToPlan(const std::vector<CurvePoint>& points) {
    std::optional<std::int64_t> middle;
    std::int64_t widest = 1;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const CurvePoint& left = points[index - 1];
        const CurvePoint& right = points[index];
        if (right.replicas - left.replicas > widest && std::abs(right.perMonth - left.perMonth) >= 0.005) {
            widest = right.replicas - left.replicas;
            middle = left.replicas + widest / 2;
        }
    }
    return middle;
}

} // namespace

CurveRange suggestCurveRange(const Project& project, int workload) {
    constexpr std::int64_t podsInAllPlans = 1'500'000;
    const Workload& scaled = project.workloads[workload];
    const std::int64_t to = std::max({2 * scaled.replicas, scaled.peakReplicas.value_or(0), std::int64_t{10}});
    const std::int64_t plans = podsInAllPlans / (podCountOf(project) + 1);
    return {0, std::min(to, mostReplicas(project, scaled)), static_cast<int>(std::clamp<std::int64_t>(plans, 9, 101))};
}

std::vector<CurvePoint> costCurve(const Planner& planner, const Project& project, int workload, const CurveRange& range,
                                  const PlanOptions& options, const Control& control) {
    Project trial = project;
    Workload& scaled = trial.workloads[workload];
    const std::int64_t current = options.peak ? scaled.peakReplicas.value_or(scaled.replicas) : scaled.replicas;
    const std::int64_t to = std::clamp<std::int64_t>(range.to, 0, mostReplicas(project, scaled));
    const std::int64_t from = std::clamp<std::int64_t>(range.from, 0, to);
    const std::int64_t plans = std::min<std::int64_t>(std::max(range.plans, 3), to - from + 1);
    scaled.peakReplicas.reset();

    std::vector<CurvePoint> points;
    const auto planAt = [&](std::int64_t replicas) {
        const auto place = std::ranges::lower_bound(points, replicas, {}, &CurvePoint::replicas);
        if (place != points.end() && place->replicas == replicas)
            return;
        control.report("Planning the curve", std::ssize(points), plans);
        scaled.replicas = replicas;
        const Plan plan = planner.plan(trial, options, control.quiet());
        points.insert(place, {replicas, billOf(trial, plan, planner.catalog()).perMonth(), std::ssize(plan.nodes),
                              plan.pendingCount()});
    };

    const std::int64_t intervals = std::max<std::int64_t>(plans > to - from ? to - from : plans / 2, 1);
    for (std::int64_t step = 0; step <= intervals; ++step)
        planAt(from + (to - from) * step / intervals);
    if (current >= from && current <= to)
        planAt(current);
    for (auto next = nextToPlan(points); next && std::ssize(points) < plans; next = nextToPlan(points))
        planAt(*next);
    return points;
}

} // namespace cutlist
