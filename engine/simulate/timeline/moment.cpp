#include "simulate/timeline/moment.h"

#include "simulate/timeline/logged_devices.h"

#include <algorithm>

namespace cutlist {
namespace {

template <typename Rows>
const auto& rowOf(const Rows& rows, int row) {
    return rows[static_cast<std::size_t>(row)];
}

/// The project's index for each of the log's workloads. One that an edit has removed has none.
std::vector<int> workloadIndexes(const Project& project, const ReplayLog& log) {
    std::map<std::string_view, std::vector<int>> byName;
    for (auto index = static_cast<int>(project.workloads.size()) - 1; index >= 0; --index)
        byName[rowOf(project.workloads, index).name].push_back(index);
    std::vector<int> indexes;
    for (const std::string& name : log.workloads) {
        std::vector<int>& left = byName[name];
        indexes.push_back(left.empty() ? noRow : left.back());
        if (!left.empty())
            left.pop_back();
    }
    return indexes;
}

void addPlacement(PlannedNode& node, const ReplayLog& log, const PodLife& pod, int workload, Millis stageFrom) {
    Placement placement{.workload = workload,
                        .spec = rowOf(log.templates, pod.podTemplate).spec,
                        .count = 1,
                        .running = node.existing && pod.start == PodLife::Start::Initial};
    if (pod.verdict != noRow) {
        const RoundVerdict& verdict = rowOf(log.verdicts, pod.verdict);
        placement.relaxed = verdict.relaxed;
        if (verdict.at >= stageFrom)
            placement.passedOver = verdict.refusals;
    }
    node.podRequests.add(placement.spec->requests);
    const auto alike = std::ranges::find_if(node.pods, [&](const Placement& other) {
        return other.workload == workload && other.spec == placement.spec && other.running == placement.running &&
               other.relaxed == placement.relaxed;
    });
    if (alike == node.pods.end())
        node.pods.push_back(std::move(placement));
    else
        ++alike->count;
}

} // namespace

Moment momentOf(const Timeline& timeline, const ReplayLog& log, Millis at) {
    const auto [stageFrom, stage] = *std::prev(
        std::ranges::upper_bound(log.stages, std::max<Millis>(at, 0), {}, &std::pair<Millis, std::size_t>::first));
    Moment moment{.project = timeline.stages[stage].project};
    Plan& plan = moment.plan;
    for (int row = 0; row < std::ssize(log.nodes); ++row) {
        if (const NodeLife& life = rowOf(log.nodes, row); life.launchedAt <= at && at < life.terminatedAt) {
            plan.nodes.push_back(life.node);
            moment.nodes.push_back(row);
        }
    }

    const std::vector<int> workloads = workloadIndexes(*moment.project, log);
    std::map<std::pair<int, int>, std::int64_t> pending;
    std::map<std::pair<int, int>, std::int64_t> gated;
    for (auto pod = log.pods.begin(); pod != log.pods.end() && pod->createdAt <= at; ++pod) {
        const int workload = rowOf(workloads, rowOf(log.templates, pod->podTemplate).workload);
        if (pod->endingAt <= at || workload == noRow)
            continue;
        if (pod->boundAt > at) {
            ++(pod->ungatedAt > at ? gated : pending)[{workload, pod->podTemplate}];
        } else {
            const auto node = std::ranges::lower_bound(moment.nodes, pod->node) - moment.nodes.begin();
            addPlacement(plan.nodes[static_cast<std::size_t>(node)], log, *pod, workload, stageFrom);
        }
    }
    std::ranges::for_each(plan.nodes, fitDevicesToPods);

    std::map<int, const RoundVerdict*> latest;
    for (auto verdict = log.verdicts.begin(); verdict != log.verdicts.end() && verdict->at <= at; ++verdict)
        if (verdict->at >= stageFrom)
            latest[verdict->podTemplate] = &*verdict;
    for (const auto& [key, count] : pending) {
        const RoundVerdict* verdict = latest[key.second];
        plan.pending.push_back({key.first, rowOf(log.templates, key.second).spec, count,
                                verdict && !verdict->placed && verdict->refusals ? *verdict->refusals : Refusals{}});
    }
    std::map<int, const Hold*> holds;
    for (auto gate = log.gates.begin(); gate != log.gates.end() && gate->at <= at; ++gate)
        holds[gate->podTemplate] = &gate->hold;
    for (const auto& [key, count] : gated) {
        const Hold* hold = holds[key.second];
        plan.pending.push_back({.workload = key.first,
                                .spec = rowOf(log.templates, key.second).spec,
                                .count = count,
                                .hold = hold ? std::make_shared<const Hold>(*hold) : nullptr});
    }
    std::ranges::stable_sort(plan.pending, {}, &PendingPods::workload);
    plan.rounds = static_cast<int>(std::ranges::upper_bound(log.rounds, at) - log.rounds.begin());
    return moment;
}

} // namespace cutlist
