#include "analysis/reasons/reasons.h"
#include "core/text.h"
#include "core/wording.h"
#include "formats/export/objects.h"
#include "formats/export/redact.h"
#include "formats/text/yaml_writer.h"
#include "report/cluster_reports.h"
#include "report/common.h"
#include "simulate/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cutlist::report {
namespace {

using Action = ObjectChange::Action;

const char* nameOf(Action action) {
    return action == Action::Create ? "create" : action == Action::Update ? "update" : "unchanged";
}

std::int64_t newlyPending(const Change& workload) {
    return std::max<std::int64_t>(0, workload.after.pendingPods - workload.before.pendingPods);
}

std::int64_t newlyPending(const Comparison& comparison) {
    std::int64_t pods = 0;
    for (const Change& workload : comparison.workloads)
        pods += newlyPending(workload);
    return pods;
}

std::string diffOf(const FieldChange& change) {
    std::string text;
    for (const auto& [sign, value] : {std::pair{'-', &change.before}, {'+', &change.after}})
        if (!value->isNull())
            text += fmt::format("{} {}: {}\n", sign, change.field, writeFlowYaml(*value));
    return text;
}

void addObject(Report& report, const ObjectChange& change) {
    std::string diff;
    if (change.action == Action::Create) {
        Value absent;
        Value created = managedPart(change.result);
        hideUnlisted(absent, created);
        for (const std::string& line : split(trim(writeYaml(created)), '\n'))
            diff += "+ " + line + "\n";
    }
    for (const FieldChange& field : change.fields)
        diff += diffOf(field);
    std::vector<Block>& blocks = report.addSection(capitalized(nameOf(change.action)) + " " + sayObject(change.id));
    blocks.emplace_back(Code{"diff", diff});
    for (const OwnedField& conflict : change.conflicts)
        blocks.emplace_back(Note{fmt::format("Conflict: {} owns {}.", conflict.manager, conflict.field), Tone::Bad});
}

void addDrift(std::vector<Block>& blocks, const std::vector<DriftedNode>& drift) {
    std::map<std::pair<std::string, std::string>, std::int64_t> counts;
    for (const DriftedNode& node : drift)
        ++counts[{node.pool,
                  describe(node) + (node.staysBecause.empty() ? "" : "; but it stays, as " + node.staysBecause)}];
    Table table{.columns = {"Pool", "Nodes drifted", "Why"}, .mostRows = mostRowsShown};
    for (const auto& [cause, count] : counts)
        table.rows.push_back({cause.first, countCell(count), cause.second});
    if (!table.rows.empty())
        blocks.emplace_back(std::move(table));
}

void addComparison(Report& report, const char* title, const Comparison& comparison, bool withDrift) {
    const Headline& before = comparison.before.headline;
    const Headline& after = comparison.after.headline;
    std::vector<Block>& blocks = report.addSection(title);
    blocks.emplace_back(Note{fmt::format("From {} a month on {}, to {} on {} ({}).", sayMoney(before.perMonth),
                                         sayCount(before.nodes, "node"), sayMoney(after.perMonth),
                                         sayCount(after.nodes, "node"), sayMoneyChange(comparison.perMonthChange()))});
    if (withDrift)
        addDrift(blocks, comparison.drift);
    Table pending{.columns = {"Workload", "Newly pending", "Why"}, .mostRows = mostRowsShown};
    for (const Change& workload : comparison.workloads)
        if (newlyPending(workload) > 0)
            pending.rows.push_back({workload.name, pendingCell(newlyPending(workload)), workload.whyPending});
    if (!pending.rows.empty())
        blocks.emplace_back(std::move(pending));
}

void addFigures(Report& report, const Preview& preview) {
    report.figures.push_back(countFigure(preview.writeCount(), "object"));
    report.figures.back().label += " to write";
    if (!preview.impact.running)
        return;
    const Comparison& running = *preview.impact.running;
    // A saving that comes from pods left pending is no good news.
    const Tone tone = newlyPending(running) > 0 ? Tone::Plain : moneyChangeCell(running.perMonthChange()).tone;
    report.figures.push_back({sayMoneyChange(running.perMonthChange()), "a month", tone});
    for (const auto& [count, noun, fate] :
         {std::tuple{std::ranges::count(running.drift, "", &DriftedNode::staysBecause), "running node", " replaced"},
          {newlyPending(running), "pod", " newly pending"}}) {
        report.figures.push_back(countFigure(count, noun, count > 0 ? Tone::Bad : Tone::Plain));
        report.figures.back().label += fate;
    }
}

Value impactValue(const std::optional<Comparison>& comparison) {
    if (!comparison)
        return {};
    Value drift = Value::list();
    for (const DriftedNode& node : comparison->drift)
        drift.append(Value::map({{"node", node.node},
                                 {"nodePool", node.pool},
                                 {"reason", describe(node)},
                                 {"staysBecause", node.staysBecause.empty() ? Value() : Value(node.staysBecause)}}));
    Value pending = Value::map();
    for (const Change& workload : comparison->workloads)
        if (newlyPending(workload) > 0)
            pending.set(workload.name, newlyPending(workload));
    return Value::map({{"before", toValue(comparison->before.headline)},
                       {"after", toValue(comparison->after.headline)},
                       {"monthlyCostChange", moneyValue(comparison->perMonthChange())},
                       {"drift", drift},
                       {"newlyPending", pending}});
}

Value ownedValue(const std::vector<OwnedField>& fields) {
    Value list = Value::list();
    for (const OwnedField& each : fields)
        list.append(Value::map({{"field", each.field}, {"manager", each.manager}}));
    return list;
}

Value objectValue(const ObjectChange& change) {
    Value fields = Value::list();
    for (const FieldChange& field : change.fields)
        fields.append(Value::map({{"field", field.field}, {"before", field.before}, {"after", field.after}}));
    return Value::map({{"kind", change.id.kind},
                       {"namespace", change.id.ns},
                       {"name", change.id.name},
                       {"action", nameOf(change.action)},
                       {"changes", fields},
                       {"conflicts", ownedValue(change.conflicts)},
                       {"staying", ownedValue(change.staying)},
                       {"deployedBy", change.deployer}});
}

void addRecords(Table& records, const ObjectChange& change) {
    if (change.fields.empty())
        records.rows.push_back({sayObject(change.id), nameOf(change.action), "", "", ""});
    for (const FieldChange& field : change.fields)
        records.rows.push_back({sayObject(change.id), nameOf(change.action), field.field, writeFlowYaml(field.before),
                                writeFlowYaml(field.after)});
}

} // namespace

Report previewReport(const Preview& preview) {
    Report report{.title = fmt::format("Preview for context {} ({})", preview.context, preview.server),
                  .records = Table{{"Object", "Action", "Field", "Before", "After"}}};
    addFigures(report, preview);
    if (!preview.rollsBackTo.empty())
        report.addSection().emplace_back(Note{"This restores the state saved at " + preview.rollsBackTo + "."});
    if (preview.writeCount() == 0)
        report.addSection().emplace_back(Note{"No changes: there is nothing to write.", Tone::Good});
    if (preview.impact.running)
        addComparison(report, "The running cluster", *preview.impact.running, true);
    if (preview.impact.withNewWorkloads)
        addComparison(report, "If the project's other workloads are deployed too", *preview.impact.withNewWorkloads,
                      false);

    Value objects = Value::list();
    std::vector<std::string> unchanged;
    for (const ObjectChange& change : preview.objects) {
        objects.append(objectValue(change));
        addRecords(*report.records, change);
        if (change.action == Action::Unchanged)
            unchanged.push_back(sayObject(change.id));
        else
            addObject(report, change);
    }
    if (!unchanged.empty())
        report.addSection("Unchanged").emplace_back(Note{join(unchanged, ", "), Tone::Muted});

    report.json = Value::map({{"context", preview.context},
                              {"server", preview.server},
                              {"objects", objects},
                              {"impact", impactValue(preview.impact.running)},
                              {"impactWithNewWorkloads", impactValue(preview.impact.withNewWorkloads)},
                              {"findings", toValue(preview.findings)}});
    if (preview.impact.planner)
        notePrices(report, preview.impact.planner->catalog());
    return report;
}

} // namespace cutlist::report
