#pragma once

#include "analysis/advice/advice.h"
#include "analysis/explain/explain.h"
#include "analysis/whatif/outages.h"
#include "answers/snapshot.h"

// What a front end may ask of a snapshot. Every edit in an answer has been tried in the text, and keeps its promise.
namespace cutlist::answers {

Advice advise(const Snapshot& snapshot, const AdviceOptions& options = {}, const Control& control = {});

/// `workload` is an index into Project::workloads.
WorkloadExplanation explainWorkload(const Snapshot& snapshot, int workload, const Control& control = {});
std::vector<WorkloadExplanation> explainWorkloads(const Snapshot& snapshot, const std::vector<int>& workloads,
                                                  const Control& control = {});
/// `node` is an index into Plan::nodes.
NodeExplanation explainNode(const Snapshot& snapshot, int node, const Control& control = {});

Outages findOutages(const Snapshot& snapshot, const Control& control = {});

} // namespace cutlist::answers
