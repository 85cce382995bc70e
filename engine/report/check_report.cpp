#include "report/check_report.h"

#include "core/json_writer.h"
#include "core/text.h"
#include "core/wording.h"
#include "report/common.h"
#include "report/findings_note.h"
#include "report/karpenter_reports.h"

#include <algorithm>
#include <iterator>

namespace cutlist::report {
namespace {

std::string sayPlace(const Location& location) {
    return location.line > 0 ? location.file + ":" + std::to_string(location.line) : location.file;
}

Value entryOf(const std::string& name, const Origin& origin) {
    return Value::map(
        {{"name", name}, {"kind", origin.id.kind}, {"file", origin.location.file}, {"line", origin.location.line}});
}

/// An entry for each size of pod that the workload has, so that pods times requests is always a true total.
void appendWorkload(Value& list, const Workload& workload) {
    std::vector<PodSet> shapes;
    for (const PodSet& set : workload.sets) {
        const std::int64_t pods = set.podsAt(workload.replicas);
        const auto alike =
            std::ranges::find_if(shapes, [&](const PodSet& each) { return each.spec->requests == set.spec->requests; });
        if (alike != shapes.end()) {
            alike->fixed += pods;
            alike->role = alike->role == set.role ? set.role : "";
        } else if (pods > 0) {
            shapes.push_back({.role = set.role, .spec = set.spec, .fixed = pods});
        }
    }
    if (shapes.empty())
        shapes.push_back({.spec = workload.sets.front().spec});
    for (const PodSet& shape : shapes) {
        Value entry = entryOf(workload.name, workload.origin);
        entry.set("role", shape.role);
        entry.set("pods", shape.fixed);
        entry.set("requests", amountsValue(shape.spec->requests));
        entry.set("replicas", workload.replicas);
        entry.set("peakReplicas", workload.peakReplicas ? Value(*workload.peakReplicas) : Value());
        list.append(std::move(entry));
    }
}

Value environmentsValue(const std::vector<ClusterEnvironment>& environments) {
    return listOf(environments, [](const ClusterEnvironment& one) {
        return Value::map({{"name", one.name}, {"root", one.root}});
    });
}

Value jsonOf(const Project& project, const Findings& findings) {
    Value json = Value::map(
        {{"region", project.scenario.region}, {"runningNodes", static_cast<std::int64_t>(project.nodes.size())}});
    const auto plainly = [](const auto& item) { return entryOf(item.name, item.origin); };
    json.set("karpenter", toValue(*project.scenario.install));
    json.set("nodePools", Value::list());
    json.set("builtInNodePools", Value::list());
    for (const NodePool& pool : project.pools)
        json.ensure({pool.isBuiltIn() ? "builtInNodePools" : "nodePools"}).append(plainly(pool));
    json.set("nodeClasses", listOf(project.nodeClasses, plainly));
    json.set("workloads", Value::list());
    for (const Workload& workload : project.workloads)
        appendWorkload(json.ensure({"workloads"}), workload);
    json.set("daemonSets", listOf(project.daemonSets, plainly));
    const bool listed = project.repository && !project.repository->environments.empty();
    json.set("environment", listed ? project.repository->chosen : "default");
    json.set("environments", environmentsValue(listed ? project.repository->environments
                                                      : std::vector<ClusterEnvironment>{{"default", ".", ""}}));
    json.set("buffers", listOf(project.buffers, plainly));
    json.set("unread", toValue(project.unread));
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
    for (const CapacityBuffer& buffer : project.buffers)
        table.rows.push_back({buffer.name, "CapacityBuffer", countCell(buffer.pods), sayRequests(buffer.spec->requests),
                              Cell(sayPlace(buffer.origin.location), Tone::Muted)});
    return table;
}

Table findingRecords(const Findings& findings) {
    Table table{.columns = {"severity", "code", "file", "line", "message", "remedy"}};
    for (const Finding& finding : unmerged(findings))
        table.rows.push_back({std::string(toString(finding.severity)), finding.code, finding.location.file,
                              countCell(finding.location.line), finding.message, finding.remedy});
    return table;
}

} // namespace

Report checkReport(const Project& project, const Findings& findings) {
    std::int64_t pods = 0;
    for (const Workload& workload : project.workloads)
        pods += workload.podCount();
    Report report{.title = "What was read" + sayEnvironment(project) + ", for " + project.scenario.region,
                  .figures = {countFigure(std::ssize(project.pools), "NodePool"),
                              countFigure(std::ssize(project.workloads), "workload"), countFigure(pods, "pod"),
                              countFigure(std::ssize(project.nodes), "running node"),
                              countFigure(std::ssize(findings), "finding")},
                  .records = findingRecords(findings),
                  .json = jsonOf(project, findings)};
    if (!project.unread.empty()) {
        report.figures.push_back(unreadFigure(project.unread));
        report.addSection("Not read").emplace_back(unreadTable(project.unread));
    }
    report.addSection("Karpenter").emplace_back(installTable(*project.scenario.install));
    if (!project.pools.empty())
        report.addSection("NodePools").emplace_back(poolTable(project));
    if (Table workloads = workloadTable(project); !workloads.rows.empty())
        report.addSection("Workloads").emplace_back(std::move(workloads));
    for (const auto& [title, severity] :
         {std::pair{"Errors", Severity::Error}, {"Warnings", Severity::Warning}, {"Notes", Severity::Info}}) {
        Bullets bullets;
        for (const Finding& finding : findings)
            if (finding.severity == severity)
                std::ranges::move(linesOf(finding), std::back_inserter(bullets.items));
        if (!bullets.items.empty())
            report.addSection(title).emplace_back(std::move(bullets));
    }
    return report;
}

Report environmentsReport(const std::vector<ClusterEnvironment>& environments) {
    return {.json = Value::map({{"environments", environmentsValue(environments)}})};
}

} // namespace cutlist::report
