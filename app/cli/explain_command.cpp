#include "answers/questions.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "inputs.h"
#include "options.h"
#include "report/analysis_reports.h"

#include <algorithm>

namespace cutlist::cli {
namespace {

/// Each takes a search for fixes, so with no --workload only the first are explained.
constexpr std::size_t mostWorkloads = 10;

template <typename Named>
int indexOf(const std::vector<Named>& all, const std::string& name, const std::string& what) {
    std::vector<std::string> names;
    for (const Named& each : all)
        names.push_back(each.name);
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return static_cast<int>(found - names.begin());
    const auto shown = static_cast<std::ptrdiff_t>(std::min(names.size(), mostWorkloads));
    const std::string listed =
        join({names.begin(), names.begin() + shown}, ", ") + (names.size() > mostWorkloads ? ", …" : "");
    throw UsageError("there is no " + what + " \"" + name + "\"",
                     suggestOr(name, names, names.empty() ? "there are none at all" : "use one of " + listed));
}

std::vector<int> workloadsAskedFor(Invocation& call, const Project& project, const Plan& plan) {
    std::vector<int> workloads;
    for (const std::string& name : call.values("--workload"))
        workloads.push_back(indexOf(project.workloads, withNamespace(name), "workload"));
    if (!workloads.empty())
        return workloads;
    workloads = pendingWorkloads(plan);
    if (workloads.size() > mostWorkloads) {
        call.tell("info: " + std::to_string(workloads.size()) +
                  " workloads have pods pending, and these are the first " + std::to_string(mostWorkloads) +
                  "; ask for others with --workload");
        workloads.resize(mostWorkloads);
    }
    return workloads;
}

Exit runExplain(Invocation& call) {
    if (call.has("--workload") && call.has("--node"))
        throw UsageError("explain takes --workload or --node, not both", "run it once for each");
    const Snapshot snapshot = snapshotOf(call);
    const Project& project = snapshot.project;
    const Plan& plan = snapshot.plan;

    report::Report result;
    if (call.has("--node")) {
        const int node = indexOf(plan.nodes, call.value("--node"), "node");
        result = report::nodeReport(answers::explainNode(snapshot, node, call.control()));
    } else {
        const auto explanations =
            answers::explainWorkloads(snapshot, workloadsAskedFor(call, project, plan), call.control());
        result = report::workloadsReport(explanations, plan, snapshot.sources,
                                         call.has("--workload") ? std::vector<DaemonExplanation>()
                                                                : explainDaemons(project, plan));
    }
    present(call, std::move(result), snapshot.findings, snapshot.planner->catalog());
    return Exit::Done;
}

} // namespace

Command explainCommand() {
    const Options subject{{.name = "--workload",
                           .value = "NS/NAME",
                           .help = "Explain this workload, not those with pods pending",
                           .repeatable = true},
                          {"--node", "NAME", "Explain this node of the plan"}};
    return {"explain", "Say why pods are pending and what fixes it, or why a node is what it is", pathOperands(),
            subject + projectOptions() + planningOptions(), runExplain};
}

} // namespace cutlist::cli
