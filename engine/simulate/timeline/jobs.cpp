#include "simulate/timeline/jobs.h"

#include <algorithm>
#include <utility>

namespace cutlist::simulate {

// syncJob
Millis JobPods::reconcile(const JobRules& rules) {
    const Millis now = m_cluster.now();
    std::map<int, LiveWorkload::Job>& shown = m_cluster.workloads[m_workload].jobs;
    const auto deadlineOf = [&](int number) {
        Millis& startedAt = shown.at(number).startedAt;
        if (const QueueTicket* ticket = m_cluster.queues.ticketOf(m_workload); !ticket || ticket->wholeWith.empty())
            startedAt = std::min(startedAt, now);
        return rules.activeDeadline && startedAt != never ? startedAt + *rules.activeDeadline : never;
    };
    countEndings(rules);
    std::vector<int> over;
    for (const auto& [number, job] : m_jobs)
        if (job.succeeded >= rules.completions || job.failed > rules.backoffLimit || now >= deadlineOf(number))
            over.push_back(number);
    for (const int number : over)
        stop(number);
    startJobs(rules);

    const auto nextHit = std::ranges::upper_bound(rules.starts, now);
    Millis next = nextHit == rules.starts.end() ? never : *nextHit;
    for (auto& [number, job] : m_jobs) {
        const std::int64_t wanted = std::min(rules.parallelism, rules.completions - job.succeeded);
        if (std::exchange(shown.at(number).wanted, wanted) != wanted)
            m_cluster.queues.resize(m_workload, number);
        for (; job.active < wanted && now >= job.backoffUntil; ++job.active)
            m_cluster.createPod(
                {.form = m_cluster.workloads[m_workload].forms.front(), .owner = number, .runsFor = rules.runsFor},
                job.failedInARow > 0 ? PodLife::Start::Successor : PodLife::Start::Job);
        next =
            std::min({next, std::max(deadlineOf(number), now + 1), job.backoffUntil > now ? job.backoffUntil : never});
    }
    return next;
}

// backoffRecord.getRemainingTime: an evicted pod counts as failed.
void JobPods::countEndings(const JobRules& rules) {
    constexpr Millis firstBackoff = 10'000;
    constexpr Millis longestBackoff = 360'000;
    for (const auto& [pod, how] : m_cluster.workloads[m_workload].ended) {
        const auto found = m_jobs.find(pod.owner);
        if (found == m_jobs.end())
            continue;
        Job& job = found->second;
        --job.active;
        if (how == PodLife::Ending::Finished) {
            ++job.succeeded;
            job.failedInARow = 0;
            job.backoffUntil = 0;
        } else {
            job.failed += rules.ignoresDisruption ? 0 : 1;
            job.backoffUntil =
                m_cluster.now() + std::min(firstBackoff << std::min(job.failedInARow++, 10), longestBackoff);
        }
    }
}

// syncCronJob: of the hits that it has missed, it starts only the latest.
void JobPods::startJobs(const JobRules& rules) {
    const Millis now = m_cluster.now();
    const auto nextHit = std::ranges::upper_bound(rules.starts, now);
    if (nextHit == rules.starts.begin() || nextHit[-1] <= m_lastHitAt ||
        (rules.concurrency == JobRules::Concurrency::Forbid && !m_jobs.empty()))
        return;
    m_lastHitAt = nextHit[-1];
    if (rules.startingDeadline && now - m_lastHitAt > *rules.startingDeadline)
        return;
    while (rules.concurrency == JobRules::Concurrency::Replace && !m_jobs.empty())
        stop(m_jobs.begin()->first);
    m_cluster.workloads[m_workload].jobs.try_emplace(m_started);
    m_jobs.emplace(m_started++, Job());
}

void JobPods::stop(int job) {
    m_cluster.workloads[m_workload].jobs.erase(job);
    m_cluster.queues.resize(m_workload, job);
    if (m_jobs.extract(job).mapped().active == 0)
        return;
    for (const Id id : std::vector(m_cluster.workloads[m_workload].pods))
        if (m_cluster.pods[id].owner == job && !m_cluster.pods[id].ending)
            m_cluster.endPod(id, PodLife::Ending::JobEnded);
}

} // namespace cutlist::simulate
