#include "simulate/timeline/budget_windows.h"

#include "core/cron.h"

namespace cutlist::simulate {
namespace {

/// Budget.IsActive: from each hit, in UTC, up to but not at the end of its duration.
Steps windowsOf(const NodeBudget& budget, const Timeline& timeline) {
    using namespace std::chrono;
    const auto cron = Cron::parse(budget.schedule);
    const Millis length = millisOf(budget.duration);
    if (!cron || length == never)
        return {{0, 1}};
    const auto yearAt = [&](Millis at) {
        return year_month_day(floor<days>(timeline.start + milliseconds(at))).year();
    };
    Steps steps{{0, 0}};
    for (year each = std::max(yearAt(-length), yearAt(0) - years(4)); each <= yearAt(timeline.span); ++each) {
        for (const local_seconds hit : cron->hitsIn(each)) {
            const Millis from = (hit.time_since_epoch() - timeline.start.time_since_epoch()).count() * 1000;
            if (from + length <= 0 || from >= timeline.span)
                continue;
            if (from <= steps.back().at || from <= 0)
                steps.pop_back();
            if (steps.empty() || steps.back().value == 0)
                steps.push_back({std::max<Millis>(from, 0), 1});
            steps.push_back({from + length, 0});
        }
    }
    return steps;
}

} // namespace

BudgetWindows::BudgetWindows(LiveCluster& cluster) : m_cluster(cluster) {
    Fleet& fleet = cluster.fleet();
    for (std::size_t pool = 0; pool < fleet.cluster.pools.size(); ++pool) {
        const std::vector<NodeBudget>& budgets = fleet.cluster.pools[pool].spec().budgets;
        fleet.live->openBudgets.emplace_back(budgets.size(), true);
        for (std::size_t budget = 0; budget < budgets.size(); ++budget)
            if (!budgets[budget].schedule.empty())
                m_scheduled.push_back({pool, budget, windowsOf(budgets[budget], cluster.timeline)});
    }
}

Millis BudgetWindows::publish() {
    Millis next = never;
    for (const auto& [pool, budget, active] : m_scheduled) {
        m_cluster.fleet().live->openBudgets[pool][budget] = valueAt(active, m_cluster.now()) > 0;
        next = std::min(next, stepAfter(active, m_cluster.now()));
    }
    return next;
}

} // namespace cutlist::simulate
