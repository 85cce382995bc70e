#include "report/analysis_reports.h"

#include "analysis/reasons/reasons.h"
#include "core/json_writer.h"
#include "core/text.h"
#include "core/wording.h"
#include "repository/proposals.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace cutlist::report {
namespace {

constexpr std::size_t mostFunnelsShown = 12;

Value funnelValue(const Funnel& funnel) {
    const auto stepValue = [](const FunnelStep& step) {
        const Origin& origin = step.field.origin;
        return Value::map({{"types", step.types},
                           {"label", step.label},
                           {"file", origin.location.file},
                           {"line", origin.location.line},
                           {"field", toString(step.field.path)}});
    };
    return Value::map({{"nodePool", funnel.pool},
                       {"term", funnel.refusal.term},
                       {"reason", std::string(codeOf(funnel.refusal.reason))},
                       {"cause", funnel.cause},
                       {"steps", listOf(funnel.steps, stepValue)}});
}

Value pendingValue(const PendingGroup& group) {
    return Value::map({{"count", group.count},
                       {"requests", amountsValue(group.requests)},
                       {"cause", group.cause},
                       {"funnels", listOf(group.funnels, funnelValue)}});
}

std::string sayFunnel(const Funnel& funnel) {
    std::vector<std::string> steps;
    for (const FunnelStep& step : funnel.steps)
        steps.push_back(sayCount(step.types) + " " + step.label);
    return join(steps, " → ");
}

BarChart funnelChart(const Funnel& funnel) {
    BarChart chart{.series = {{"Instance types left, in pool " + funnel.pool, Tone::OnDemand}}};
    for (const FunnelStep& step : funnel.steps)
        chart.bars.push_back({step.label, {static_cast<double>(step.types)}, sayCount(step.types)});
    return chart;
}

void addPending(Report& report, const std::string& workload, const PendingGroup& group) {
    std::vector<Block>& blocks =
        report.addSection(fmt::format("{}: {} pending", workload, sayCount(group.count, "pod")));
    blocks.emplace_back(Note{sentence(group.cause), Tone::Bad});
    blocks.emplace_back(Note{"Each requests " + sayRequests(group.requests) + "."});
    report.records->rows.push_back({workload, "pending", countCell(group.count), "", group.cause});
    if (group.funnels.empty())
        return;
    blocks.emplace_back(funnelChart(group.funnels.front()));
    bool choices = false;
    for (const Funnel& funnel : group.funnels)
        choices |= funnel.refusal.term > 0;
    Bullets funnels;
    for (const Funnel& funnel : group.funnels) {
        const std::string where = funnel.pool + (choices ? fmt::format(", choice {}", funnel.refusal.term + 1) : "");
        report.records->rows.push_back({workload, "refusal", countCell(group.count), where, funnel.cause});
        if (funnels.items.size() < mostFunnelsShown)
            funnels.items.push_back(fmt::format("Pool {}: {}{}", where, sayFunnel(funnel),
                                                group.cause.ends_with(funnel.cause) ? "" : " (" + funnel.cause + ")"));
    }
    if (group.funnels.size() > mostFunnelsShown)
        funnels.items.push_back(
            fmt::format("… and {} more, which the JSON report has.", group.funnels.size() - mostFunnelsShown));
    blocks.emplace_back(std::move(funnels));
}

Value addFixes(Report& report, const WorkloadExplanation& explanation, std::span<const std::string> diffs) {
    Value list = Value::list();
    if (explanation.pendingPods == 0)
        return list;
    std::vector<Block>& blocks = report.addSection("Fixes for " + explanation.workload);
    if (explanation.fixes.empty())
        blocks.emplace_back(Note{"No small edit that Cutlist can write places these pods."});
    for (const Fix& fix : explanation.fixes) {
        const std::string& diff = diffs[list.items().size()];
        blocks.emplace_back(
            Note{fmt::format("{}. This places {}{}, for {} a month.", fix.title, sayCount(fix.placed, "pod"),
                             fix.stillPending > 0 ? fmt::format(" and leaves {}", sayCount(fix.stillPending)) : "",
                             sayMoneyChange(fix.perMonthChange))});
        blocks.emplace_back(Code{"diff", diff});
        report.records->rows.push_back({explanation.workload, "fix", countCell(fix.placed), "", fix.title});
        list.append(Value::map({{"title", fix.title},
                                {"placed", fix.placed},
                                {"stillPending", fix.stillPending},
                                {"perMonthChange", moneyValue(fix.perMonthChange)},
                                {"diff", diff}}));
    }
    return list;
}

Value addPlaced(Report& report, const WorkloadExplanation& explanation, const Plan& plan) {
    Value list = Value::list();
    Table table{.columns = {"Pods", "Nodes", "Type", "Capacity", "Pool", "Such as", "Gave up"},
                .mostRows = mostRowsShown};
    Bullets passedOver;
    for (const PlacedGroup& group : explanation.placed) {
        const auto nameOf = [&](int node) { return plan.nodes[node].name; };
        table.rows.push_back({countCell(group.count), countCell(std::ssize(group.nodes)), group.instanceType,
                              capacityCell(group.capacityType), group.pool, nameOf(group.nodes.front()),
                              group.relaxed.empty() ? Cell("nothing", Tone::Muted) : Cell(group.relaxed)});
        for (const std::string& refusal : group.passedOver)
            if (std::ranges::count(passedOver.items, sentence(refusal)) == 0)
                passedOver.items.push_back(sentence(refusal));
        report.records->rows.push_back({explanation.workload, "placed", countCell(group.count), group.pool,
                                        fmt::format("{} {}", group.instanceType, toString(group.capacityType))});
        list.append(Value::map({{"count", group.count},
                                {"nodePool", group.pool},
                                {"instanceType", group.instanceType},
                                {"capacityType", std::string(toString(group.capacityType))},
                                {"nodes", listOf(group.nodes, nameOf)},
                                {"relaxed", group.relaxed},
                                {"passedOver", Value::strings(group.passedOver)}}));
    }
    if (table.rows.empty())
        return list;
    std::vector<Block>& blocks =
        report.addSection(fmt::format("{}: {} placed", explanation.workload, sayCount(explanation.placedPods, "pod")));
    blocks.emplace_back(std::move(table));
    if (!passedOver.items.empty())
        blocks.insert(blocks.end(), {Note{"Refused first:"}, std::move(passedOver)});
    return list;
}

} // namespace

Report workloadsReport(const std::vector<WorkloadExplanation>& explanations, const Plan& plan, const Sources& sources,
                       const std::vector<DaemonExplanation>& daemons) {
    Report report{.title = explanations.size() == 1 ? "Why: " + explanations.front().workload : "Why pods are pending",
                  .records = Table{.columns = {"workload", "row", "pods", "nodePool", "text"}}};
    Value workloads = Value::list();
    std::int64_t placed = 0;
    std::int64_t pending = 0;
    std::vector<Edits> edits;
    for (const WorkloadExplanation& explanation : explanations)
        std::ranges::transform(explanation.fixes, std::back_inserter(edits), &Fix::edits);
    const std::vector<std::string> diffs = diffsOfEdits(sources, edits);
    std::span<const std::string> diffsLeft = diffs;
    for (const WorkloadExplanation& explanation : explanations) {
        for (const PendingGroup& group : explanation.pending)
            addPending(report, explanation.workload, group);
        Value entry = Value::map({{"name", explanation.workload},
                                  {"placedPods", explanation.placedPods},
                                  {"pendingPods", explanation.pendingPods},
                                  {"pending", listOf(explanation.pending, pendingValue)}});
        entry.set("notes", Value::strings(explanation.notes));
        if (!explanation.notes.empty())
            report.addSection("About " + explanation.workload).emplace_back(Bullets{explanation.notes});
        for (const std::string& note : explanation.notes)
            report.records->rows.push_back({explanation.workload, "note", "", "", note});
        entry.set("fixes", addFixes(report, explanation, diffsLeft));
        diffsLeft = diffsLeft.subspan(explanation.fixes.size());
        entry.set("placed", addPlaced(report, explanation, plan));
        workloads.append(std::move(entry));
        placed += explanation.placedPods;
        pending += explanation.pendingPods;
    }
    const auto addDaemon = [&](const DaemonExplanation& daemon) {
        const std::int64_t count = std::ssize(daemon.nodes);
        report.addSection(fmt::format("DaemonSet {}: {} pending", daemon.daemonSet, sayCount(count, "pod")))
            .emplace_back(Note{daemon.cause, Tone::Bad});
        report.records->rows.push_back({daemon.daemonSet, "pending", countCell(count), "", daemon.cause});
        pending += count;
        return Value::map(
            {{"name", daemon.daemonSet}, {"nodes", Value::strings(daemon.nodes)}, {"cause", daemon.cause}});
    };
    Value daemonSets = listOf(daemons, addDaemon);
    if (explanations.empty() && plan.pendingDaemons.empty())
        report.addSection().emplace_back(Note{"Every pod is placed.", Tone::Good});
    report.figures = {{sayCount(explanations.empty() ? plan.placedCount() : placed), "placed"}, pendingFigure(pending)};
    if (explanations.size() > 1)
        report.figures.insert(report.figures.begin(), countFigure(std::ssize(explanations), "workload"));
    report.json.set("workloads", std::move(workloads));
    report.json.set("daemonSets", std::move(daemonSets));
    return report;
}

Report nodeReport(const NodeExplanation& explanation) {
    Report report{.title = "Why: node " + explanation.node,
                  .records = Table{.columns = {"topic", "subject", "pricePerHour", "text"}}};
    std::vector<Row>& records = report.records->rows;
    report.addSection().emplace_back(Note{explanation.summary + "."});
    Value answers = Value::map();
    for (const Answer& answer : explanation.answers) {
        report.addSection(answer.question).emplace_back(Note{answer.text});
        records.push_back({answer.topic, explanation.node, "", answer.text});
        answers.set(answer.topic, answer.text);
    }

    Table rivals{.columns = {"Type", "Capacity", "Price", "Why it lost"}};
    const auto addRival = [&](const RunnerUp& rival) {
        rivals.rows.push_back(
            {rival.instanceType, capacityCell(rival.capacityType), hourlyCell(rival.pricePerHour), rival.whyLost});
        records.push_back({"runner-up", rival.instanceType, hourlyCell(rival.pricePerHour), rival.whyLost});
        return Value::map({{"instanceType", rival.instanceType},
                           {"capacityType", std::string(toString(rival.capacityType))},
                           {"pricePerHour", figureValue(rival.pricePerHour)},
                           {"whyLost", rival.whyLost}});
    };
    Table candidates{.columns = {"Type", "Spot price", "Interrupted in a month"}};
    const auto addCandidate = [&](const SpotCandidate& candidate) {
        const std::string& band = candidate.interruptions;
        candidates.rows.push_back({candidate.instanceType, hourlyCell(candidate.pricePerHour),
                                   band.empty() ? Cell("unknown", Tone::Muted) : Cell(band)});
        records.push_back({"candidate", candidate.instanceType, hourlyCell(candidate.pricePerHour), band});
        return Value::map({{"instanceType", candidate.instanceType},
                           {"pricePerHour", figureValue(candidate.pricePerHour)},
                           {"interruptions", band.empty() ? Value() : Value(band)}});
    };
    Table pools{.columns = {"Pool", "Weight", "Price", "For the same pods"}};
    const auto addPool = [&](const OtherPool& other) {
        const Cell price = other.pricePerHour ? hourlyCell(*other.pricePerHour) : Cell();
        pools.rows.push_back({other.pool, countCell(other.weight), price, other.outcome});
        records.push_back({"other-pool", other.pool, price, other.outcome});
        return Value::map({{"nodePool", other.pool},
                           {"weight", other.weight},
                           {"pricePerHour", other.pricePerHour ? figureValue(*other.pricePerHour) : Value()},
                           {"outcome", other.outcome}});
    };
    report.json = Value::map({{"node", explanation.node},
                              {"summary", explanation.summary},
                              {"sizedBy", explanation.sizedBy},
                              {"ranOut", explanation.ranOut},
                              {"answers", std::move(answers)},
                              {"candidates", listOf(explanation.candidates, addCandidate)},
                              {"runnersUp", listOf(explanation.runnersUp, addRival)},
                              {"otherPools", listOf(explanation.otherPools, addPool)}});
    if (!candidates.rows.empty())
        report.addSection("Types that EC2 may pick").emplace_back(std::move(candidates));
    if (!rivals.rows.empty())
        report.addSection("Runners-up").emplace_back(std::move(rivals));
    if (!pools.rows.empty())
        report.addSection("Pools tried later").emplace_back(std::move(pools));
    return report;
}

} // namespace cutlist::report
