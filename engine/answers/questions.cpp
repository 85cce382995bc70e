#include "answers/questions.h"

#include "answers/proof.h"

namespace cutlist::answers {
namespace {

template <typename Unproven>
Unproven proven(Unproven answer, const Snapshot& snapshot, const Control& control) {
    proveInText(answer, {snapshot.project, snapshot.sources, snapshot.overrides}, *snapshot.planner,
                snapshot.plan.options, control);
    return answer;
}

} // namespace

Advice advise(const Snapshot& snapshot, const AdviceOptions& options, const Control& control) {
    return proven(cutlist::advise(*snapshot.planner, snapshot.project, snapshot.plan, options, control), snapshot,
                  control);
}

WorkloadExplanation explainWorkload(const Snapshot& snapshot, int workload, const Control& control) {
    return proven(cutlist::explainWorkload(*snapshot.planner, snapshot.project, snapshot.plan, workload, control),
                  snapshot, control);
}

std::vector<WorkloadExplanation> explainWorkloads(const Snapshot& snapshot, const std::vector<int>& workloads,
                                                  const Control& control) {
    std::vector<WorkloadExplanation> explanations;
    explanations.reserve(workloads.size());
    for (const int workload : workloads)
        explanations.push_back(explainWorkload(snapshot, workload, control));
    return explanations;
}

NodeExplanation explainNode(const Snapshot& snapshot, int node, const Control& control) {
    return cutlist::explainNode(*snapshot.planner, snapshot.project, snapshot.plan, node, control);
}

Outages findOutages(const Snapshot& snapshot, const Control& control) {
    return cutlist::findOutages(*snapshot.planner, snapshot.project, snapshot.plan, control);
}

} // namespace cutlist::answers
