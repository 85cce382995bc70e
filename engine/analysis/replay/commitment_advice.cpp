#include "analysis/replay/replay_bill.h"
#include "core/wording.h"
#include "model/timeline_spec.h"

#include <algorithm>
#include <cmath>

namespace cutlist {
namespace {

/// About what a Compute plan of one year, with nothing paid up front, takes off general-purpose types.
constexpr double usualPlanPercent = 27;

/// `rate` is the share of the list price that the plan pays.
CommitmentOption optionAt(const std::vector<OpenHour>& hours, double perHour, double rate) {
    double saved = 0;
    double covered = 0;
    double open = 0;
    for (const OpenHour& hour : hours) {
        const double own = std::min(hour.atListPrice, perHour / rate);
        saved += own > 0 ? hour.paid * own / hour.atListPrice * hour.share : 0;
        covered += own * hour.share;
        open += hour.atListPrice * hour.share;
    }
    return {perHour, (saved - perHour) * hoursPerMonth, perHour > 0 ? covered * rate / perHour : 0,
            open > 0 ? covered / open : 0};
}

/// The saving is concave in the commitment: it grows while the hours that would use one more dollar repay it.
double bestListAmount(std::vector<OpenHour> hours, double rate) {
    std::ranges::stable_sort(hours, std::greater(), &OpenHour::atListPrice);
    double repaid = 0;
    for (const OpenHour& hour : hours)
        if (hour.atListPrice > 0 && (repaid += hour.share * hour.paid / hour.atListPrice) > rate + 1e-9)
            return hour.atListPrice;
    return 0;
}

std::optional<double> statedPlanPercent(const Project& project) {
    if (project.timeline && project.timeline->savingsPlanPercent)
        return project.timeline->savingsPlanPercent;
    if (project.scenario.billing)
        for (const SavingsPlan& plan : project.scenario.billing->savingsPlans)
            if (plan.family.empty() && plan.percent < 100)
                return plan.percent;
    return std::nullopt;
}

} // namespace

CommitmentAdvice adviseCommitment(const std::vector<OpenHour>& hours, const Project& project) {
    constexpr int curveSteps = 20;
    // AWS sells commitments in thousandths of a dollar.
    const auto asSold = [](double perHour) { return std::floor(perHour * 1000 + 1e-6) / 1000; };
    const auto stated = statedPlanPercent(project);
    CommitmentAdvice advice{.percent = stated.value_or(usualPlanPercent), .percentAssumed = !stated};
    const double rate = 1 - advice.percent / 100;
    const double below = asSold(bestListAmount(hours, rate) * rate);
    advice.best = std::ranges::max({optionAt(hours, below, rate), optionAt(hours, below + 0.001, rate)}, {},
                                   &CommitmentOption::savingPerMonth);
    const double busiest = std::ranges::max(hours, {}, &OpenHour::atListPrice).atListPrice * rate;
    const double top = std::max(busiest, advice.best.perHour * 1.25);
    std::vector<double> amounts{advice.best.perHour};
    for (int step = 0; step <= curveSteps; ++step)
        amounts.push_back(asSold(top * step / curveSteps));
    std::ranges::sort(amounts);
    for (const double perHour : amounts)
        if (advice.curve.empty() || perHour - advice.curve.back().perHour > 1e-9)
            advice.curve.push_back(optionAt(hours, perHour, rate));
    return advice;
}

} // namespace cutlist
