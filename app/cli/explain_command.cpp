#include "answers/questions.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "inputs.h"
#include "options.h"
#include "replays.h"
#include "report/analysis_reports.h"
#include "report/replay/replay_reports.h"

#include <algorithm>

namespace cutlist::cli {
namespace {

/// Each takes a search for fixes, so with no --workload only the first are explained.
constexpr std::size_t mostWorkloads = 10;

int indexOf(const std::vector<std::string>& names, const std::string& name, const std::string& what) {
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return static_cast<int>(found - names.begin());
    const auto shown = static_cast<std::ptrdiff_t>(std::min(names.size(), mostWorkloads));
    const std::string listed =
        join({names.begin(), names.begin() + shown}, ", ") + (names.size() > mostWorkloads ? ", …" : "");
    throw UsageError("there is no " + what + " \"" + name + "\"",
                     suggestOr(name, names, names.empty() ? "there are none at all" : "use one of " + listed));
}

template <typename Named>
int indexOf(const std::vector<Named>& all, const std::string& name, const std::string& what) {
    std::vector<std::string> names;
    for (const Named& each : all)
        names.push_back(each.name);
    return indexOf(names, name, what);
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

Exit explainMoment(Invocation& call) {
    const ReplaySettings settings = replaySettingsOf(call);
    ReplayInput input = readReplay(openInputs(call, call.operands()), settings, call.control());
    const Millis at = parseMoment(call.value("--at"), input.timeline.start);
    checkMoment(input.timeline, at);
    const ReplayStudy study = studyReplay(std::move(input), 1, call.control());
    HappeningFilter filter;
    for (const std::string& name : call.values("--workload"))
        filter.workloads.push_back(indexOf(study.log.workloads, withNamespace(name), "workload"));
    if (call.has("--node")) {
        std::vector<std::string> names;
        for (const NodeLife& life : study.log.nodes)
            names.push_back(life.node.name);
        filter.node = indexOf(names, call.value("--node"), "node");
    }
    present(call, report::momentReport(study, studyMoment(study, at, filter), filter), study.findings,
            study.planner->catalog());
    return Exit::Done;
}

Exit runExplain(Invocation& call) {
    if (call.has("--workload") && call.has("--node"))
        throw UsageError("explain takes --workload or --node, not both", "run it once for each");
    checkReplayOptions(call, "--at");
    if (call.has("--at"))
        return explainMoment(call);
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
                          {"--node", "NAME", "Explain this node of the plan"},
                          {"--at", "TIME", "Replay, and explain this moment and what led to it, as in 1d9h"}};
    return {"explain", "Say why pods are pending and what fixes it, or why a node is what it is", pathOperands(),
            subject + projectOptions() + planningOptions() + timelineOptions(), runExplain};
}

} // namespace cutlist::cli
