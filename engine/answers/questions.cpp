#include "answers/questions.h"

#include "answers/proof.h"

namespace cutlist::answers {

Advice advise(const Snapshot& snapshot, const AdviceOptions& options, const Control& control) {
    Advice advice = cutlist::advise(*snapshot.planner, snapshot.project, snapshot.plan, options, control);
    proveInText(advice, snapshot, control);
    return advice;
}

WorkloadExplanation explainWorkload(const Snapshot& snapshot, int workload, const Control& control) {
    return explainWorkloads(snapshot, {workload}, control).front();
}

std::vector<WorkloadExplanation> explainWorkloads(const Snapshot& snapshot, const std::vector<int>& workloads,
                                                  const Control& control) {
    std::vector<WorkloadExplanation> explanations =
        cutlist::explainWorkloads(*snapshot.planner, snapshot.project, snapshot.plan, workloads, control);
    proveInText(explanations, snapshot, control);
    return explanations;
}

NodeExplanation explainNode(const Snapshot& snapshot, int node, const Control& control) {
    return cutlist::explainNode(*snapshot.planner, snapshot.project, snapshot.plan, node, control);
}

Outages findOutages(const Snapshot& snapshot, const Control& control) {
    return cutlist::findOutages(*snapshot.planner, snapshot.project, snapshot.plan, control);
}

} // namespace cutlist::answers
