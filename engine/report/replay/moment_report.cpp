#include "core/json_writer.h"
#include "core/span.h"
#include "core/text.h"
#include "core/timestamp.h"
#include "core/wording.h"
#include "report/replay/replay_parts.h"
#include "report/replay/replay_reports.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::report {
namespace {

const char* stateAt(const NodeLife& life, Millis at) {
    return life.drainedFrom <= at    ? "draining"
           : life.markedAt <= at     ? "marked"
           : life.initializedAt > at ? "starting"
           : life.driftedAt <= at    ? "drifted"
                                     : "ready";
}

void addHappenings(Report& report, const ReplayStudy& study, const MomentStudy& moment, const std::string& title) {
    const ReplayLog& log = study.log;
    Table table{.columns = {"At", "What", "Why"}};
    report.records = Table{.columns = {"at", "kind", "node", "workload", "what", "why"}};
    Value list = Value::list();
    for (const Happening& one : moment.happenings) {
        const std::string kind(codeOf(one.kind));
        const Value node = one.node == noRow ? Value() : Value(rowAt(log.nodes, one.node).node.name);
        const Value workload = one.workload == noRow ? Value() : Value(rowAt(log.workloads, one.workload));
        table.rows.push_back({Cell(sayOffset(one.at), Tone::Muted), one.what, one.why});
        report.records->rows.push_back(
            {Cell(inSeconds(one.at), ""), kind, node.text(), workload.text(), one.what, one.why});
        list.append(Value::map({{"at", timeValue(one.at)},
                                {"kind", kind},
                                {"node", node},
                                {"workload", workload},
                                {"what", one.what},
                                {"why", one.why}}));
    }
    report.json.set("happenings", std::move(list));
    report.addSection(title) = {table.rows.empty() ? Block(Note{"Nothing has happened yet."})
                                                   : Block(std::move(table))};
}

void addWaiting(Report& report, const MomentStudy& moment) {
    Table table{.columns = {"Pods", "Workload", "Why"}, .mostRows = mostRowsShown};
    for (const WaitingPods& pods : moment.waiting)
        table.rows.push_back({pendingCell(pods.count), pods.workload, pods.why});
    report.json.set("pending", listOf(moment.waiting, [](const WaitingPods& pods) {
                        return Value::map({{"workload", pods.workload}, {"count", pods.count}, {"cause", pods.why}});
                    }));
    if (!table.rows.empty())
        report.addSection("Pending").emplace_back(std::move(table));
}

void addRunningNodes(Report& report, const ReplayStudy& study, const MomentStudy& moment,
                     const HappeningFilter& filter) {
    const Moment& now = moment.moment;
    Table table{.columns = {"Node", "Type", "Capacity", "Zone", "State", "Pods", "Since"},
                .mostRows = mostRowsShown / 2};
    Value list = Value::list();
    for (std::size_t index = 0; index < now.nodes.size(); ++index) {
        const PlannedNode& node = now.plan.nodes[index];
        const NodeLife& life = rowAt(study.log.nodes, now.nodes[index]);
        std::map<std::string, std::int64_t> counts;
        for (const Placement& pods : node.pods)
            counts[rowAt(now.project->workloads, pods.workload).name] += pods.count;
        const auto runsHere = [&](int workload) { return counts.contains(rowAt(study.log.workloads, workload)); };
        if ((filter.node != noRow && filter.node != now.nodes[index]) ||
            (!filter.workloads.empty() && std::ranges::none_of(filter.workloads, runsHere)))
            continue;
        Value pods = Value::map();
        for (const auto& [name, count] : counts)
            pods.set(name, count);
        const char* state = stateAt(life, moment.until);
        table.rows.push_back({node.name, node.type->name, capacityCell(node.capacityType), node.zone, state,
                              countCell(node.podCount()), Cell(sayOffset(life.launchedAt), Tone::Muted)});
        list.append(Value::map({{"name", node.name},
                                {"nodePool", node.nodePool},
                                {"instanceType", node.type->name},
                                {"zone", node.zone},
                                {"capacityType", std::string(toString(node.capacityType))},
                                {"pricePerHour", figureValue(node.pricePerHour)},
                                {"state", state},
                                {"launchedAt", timeValue(life.launchedAt)},
                                {"pods", std::move(pods)}}));
    }
    report.json.set("nodes", std::move(list));
    // The latest are those that a question is most often about.
    std::ranges::reverse(table.rows);
    if (!table.rows.empty())
        report.addSection("Nodes").emplace_back(std::move(table));
}

} // namespace

Report momentReport(const ReplayStudy& study, const MomentStudy& moment, const HappeningFilter& filter) {
    const Plan& plan = moment.moment.plan;
    const std::chrono::sys_seconds start = study.timeline.start;
    Report report{.title = fmt::format("At {}, {} UTC", writeSpan(moment.at), sayMoment(start, moment.at)),
                  .figures = {countFigure(std::ssize(plan.nodes), "node"),
                              {sayMoney(moment.pricePerHour), "an hour"},
                              countFigure(plan.placedCount(), "pod"),
                              pendingFigure(plan.pendingCount())},
                  .json =
                      Value::map({{"at", timeValue(moment.at)},
                                  {"time", writeTimestamp(start + std::chrono::seconds(moment.at / millisPerSecond))},
                                  {"pricePerHour", figureValue(moment.pricePerHour)}})};
    report.figures[2].label += " placed";
    addHappenings(report, study, moment,
                  filter.node == noRow ? "What led to it"
                                       : "The life of " + rowAt(study.log.nodes, filter.node).node.name);
    addWaiting(report, moment);
    addRunningNodes(report, study, moment, filter);
    return report;
}

} // namespace cutlist::report
