#include "simulate/timeline/live_budgets.h"

#include "simulate/pod_budgets.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

void LiveBudgets::reset(const Project& project) {
    m_budgets = &project.disruptionBudgets;
    m_tallies.assign(m_budgets->size(), {});
    m_stale.clear();
    for (const PodForm& form : m_forms)
        for (const Id budget : form.budgets)
            m_tallies[budget].sets.emplace_back(form.workload, form.set);
    for (Id budget = 0; budget < m_tallies.size(); ++budget) {
        auto& sets = m_tallies[budget].sets;
        std::ranges::sort(sets);
        sets.erase(std::ranges::unique(sets).begin(), sets.end());
        const auto unhealthy = m_unhealthy.find(nameOf(budget));
        countHealthy({budget}, unhealthy == m_unhealthy.end() ? 0 : -static_cast<int>(unhealthy->second));
    }
}

void LiveBudgets::adoptStatuses() {
    for (Id budget = 0; budget < m_tallies.size(); ++budget)
        if (const auto stated = (*m_budgets)[budget].disruptionsAllowed; stated && *stated < spareOf(budget))
            m_tallies[budget].healthy -= m_unhealthy[nameOf(budget)] = spareOf(budget) - *stated;
}

void LiveBudgets::countHealthy(const std::vector<Id>& budgets, int change) {
    for (const Id budget : budgets) {
        m_tallies[budget].healthy += change;
        if (!std::exchange(m_tallies[budget].stale, true))
            m_stale.push_back(budget);
    }
}

void LiveBudgets::countDaemon(const std::vector<Id>& budgets, int change) {
    countHealthy(budgets, change);
    for (const Id budget : budgets)
        m_tallies[budget].daemons += change;
}

// getExpectedPodCount: what the owners want. Jobs have no scale, so their pods are counted.
std::int64_t LiveBudgets::spareOf(Id budget) const {
    const Tally& tally = m_tallies[budget];
    std::int64_t expected = tally.daemons;
    int counted = noRow;
    for (const auto& [index, set] : tally.sets) {
        const LiveWorkload& workload = m_workloads[index];
        if (workload.timeline->job || !workload.timeline->arrivals.empty())
            expected += std::exchange(counted, index) == index ? 0 : workload.live;
        else if (set < std::ssize(workload.spec->sets))
            expected += workload.spec->sets[set].podsAt(workload.replicas);
    }
    return tally.healthy - podsRequired((*m_budgets)[budget], expected);
}

// EvictionREST.Create
bool LiveBudgets::allowsEviction(const LivePod& pod) const {
    const std::vector<Id>& budgets = m_forms[pod.form].budgets;
    if (budgets.size() != 1)
        return budgets.empty();
    if (pod.ready)
        return spareOf(budgets.front()) > 0;
    return (*m_budgets)[budgets.front()].alwaysEvictsUnready || spareOf(budgets.front()) >= 0;
}

bool LiveBudgets::publish(LiveStatus& status) {
    bool turned = false;
    for (const Id budget : m_stale) {
        m_tallies[budget].stale = false;
        const std::int64_t spare = spareOf(budget);
        turned = (std::exchange(status.evictionsAllowed[budget], spare) > 0) != (spare > 0) || turned;
    }
    m_stale.clear();
    return turned;
}

std::string LiveBudgets::nameOf(Id budget) const {
    return (*m_budgets)[budget].ns + "/" + (*m_budgets)[budget].origin.id.name;
}

} // namespace cutlist::simulate
