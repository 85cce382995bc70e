#include "report/check_report.h"

#include "core/text.h"
#include "core/wording.h"
#include "report/common.h"
#include "report/json_writer.h"

#include <algorithm>

namespace cutlist::report {
namespace {

std::string sayPlace(const Location& location) {
    return location.line > 0 ? location.file + ":" + std::to_string(location.line) : location.file;
}

Value entryOf(const std::string& name, const Origin& origin) {
    return Value::map(
        {{"name", name}, {"kind", origin.id.kind}, {"file", origin.location.file}, {"line", origin.location.line}});
}

/// The set that stands for the workload's pods: the one with the most.
const PodSet& mainSet(const Workload& workload) {
    return *std::ranges::max_element(workload.sets, {},
                                     [&](const PodSet& set) { return set.podsAt(workload.replicas); });
}

Value workloadValue(const Workload& workload) {
    Value entry = entryOf(workload.name, workload.origin);
    entry.set("pods", workload.podCount());
    entry.set("requests", toValue(mainSet(workload).spec->requests));
    entry.set("replicas", workload.replicas);
    if (workload.peakReplicas)
        entry.set("peakReplicas", *workload.peakReplicas);
    if (workload.sets.size() == 1)
        return entry;
    Value sets = Value::list();
    for (const PodSet& set : workload.sets)
        sets.append(Value::map(
            {{"role", set.role}, {"pods", set.podsAt(workload.replicas)}, {"requests", toValue(set.spec->requests)}}));
    entry.set("sets", std::move(sets));
    return entry;
}

Value jsonOf(const Project& project, const Findings& findings) {
    Value json = Value::map({{"region", project.scenario.region}, {"runningNodes", std::ssize(project.nodes)}});
    const auto plainly = [](const auto& item) { return entryOf(item.name, item.origin); };
    json.set("nodePools", listOf(project.pools, plainly));
    json.set("nodeClasses", listOf(project.nodeClasses, plainly));
    json.set("workloads", listOf(project.workloads, workloadValue));
    json.set("daemonSets", listOf(project.daemonSets, plainly));
    json.set("findings", toValue(findings));
    return json;
}

Table poolTable(const Project& project) {
    Table table{.columns = {"Name", "Weight", "Node class", "Limits", "From"}};
    for (const NodePool& pool : project.pools) {
        std::vector<std::string> limits;
        if (!pool.limits.empty())
            limits.push_back(sayRequests(pool.limits));
        if (pool.nodeLimit)
            limits.push_back(sayCount(*pool.nodeLimit, "node"));
        table.rows.push_back({pool.name, countCell(pool.weight), pool.nodeClass,
                              limits.empty() ? Cell("none", Tone::Muted) : Cell(join(limits, ", ")),
                              Cell(sayPlace(pool.origin.location), Tone::Muted)});
    }
    return table;
}

Table workloadTable(const Project& project) {
    Table table{.columns = {"Name", "Kind", "Pods", "Each requests", "From"}, .mostRows = mostRowsShown};
    for (const Workload& workload : project.workloads)
        for (const PodSet& set : workload.sets)
            table.rows.push_back({set.role.empty() ? workload.name : workload.name + " (" + set.role + ")",
                                  workload.origin.id.kind, countCell(set.podsAt(workload.replicas)),
                                  sayRequests(set.spec->requests),
                                  Cell(sayPlace(workload.origin.location), Tone::Muted)});
    for (const DaemonSet& daemon : project.daemonSets)
        table.rows.push_back({daemon.name, "DaemonSet", "per node", sayRequests(daemon.spec->requests),
                              Cell(sayPlace(daemon.origin.location), Tone::Muted)});
    return table;
}

Table findingRecords(const Findings& findings) {
    Table table{.columns = {"severity", "code", "file", "line", "message", "remedy"}};
    for (const Finding& finding : findings)
        table.rows.push_back({std::string(toString(finding.severity)), finding.code, finding.location.file,
                              countCell(finding.location.line), finding.message, finding.remedy});
    return table;
}

} // namespace

Report checkReport(const Project& project, const Findings& findings) {
    std::int64_t pods = 0;
    for (const Workload& workload : project.workloads)
        pods += workload.podCount();
    Report report{.title = "What was read, for " + project.scenario.region,
                  .figures = {countFigure(std::ssize(project.pools), "NodePool"),
                              countFigure(std::ssize(project.workloads), "workload"), countFigure(pods, "pod"),
                              countFigure(std::ssize(project.nodes), "running node"),
                              countFigure(std::ssize(findings), "finding")},
                  .records = findingRecords(findings),
                  .json = jsonOf(project, findings)};
    if (!project.pools.empty())
        report.addSection("NodePools").emplace_back(poolTable(project));
    if (Table workloads = workloadTable(project); !workloads.rows.empty())
        report.addSection("Workloads").emplace_back(std::move(workloads));
    for (const auto& [title, severity] :
         {std::pair{"Errors", Severity::Error}, {"Warnings", Severity::Warning}, {"Notes", Severity::Info}}) {
        Bullets bullets;
        for (const Finding& finding : findings)
            if (finding.severity == severity)
                bullets.items.push_back(describe(finding));
        if (!bullets.items.empty())
            report.addSection(title).emplace_back(std::move(bullets));
    }
    return report;
}

} // namespace cutlist::report
