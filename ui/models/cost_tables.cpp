#include "models/cost_tables.h"

#include "core/text.h"
#include "core/wording.h"
#include "theme/text.h"

namespace cutlist::ui {
namespace {

Cell shareCell(double part, double whole) {
    const double share = whole > 0 ? part / whole : 0;
    return {.text = qs(sayShare(share)), .figure = share, .tone = Tone::Muted};
}

std::vector<Cell> cellsOf(const CostRow& row, const Bill& bill) {
    Cell spot = moneyCell(row.split.spot);
    if (row.spotAtMost > row.split.spot)
        spot.tooltip = tr("Up to %1 if EC2 picks the dearest candidates").arg(qs(sayMoney(row.spotAtMost)));
    const bool isGroup = row.kind == CostRow::Kind::Group;
    return {{.text = nameOf(row), .tone = isGroup ? Tone::Normal : Tone::Muted},
            countCell(row.nodes),
            countCell(row.pods),
            moneyCell(row.split.onDemand),
            spot,
            moneyCell(row.split.reserved),
            moneyCell(row.split.total()),
            shareCell(row.split.total(), bill.perMonth())};
}

Cell requestCell(const QuotaNeed& need) {
    if (need.toRequest() == 0)
        return {.text = tr("Enough"), .tone = Tone::Good};
    Cell cell = countCell(need.toRequest());
    cell.tone = need.stated ? Tone::Error : Tone::Normal;
    return cell;
}

} // namespace

QString nameOf(const CostRow& row) {
    if (row.kind == CostRow::Kind::Idle)
        return tr("Idle (offcut)");
    return row.kind == CostRow::Kind::Group ? qs(row.name) : capitalized(qs(row.name));
}

std::vector<Column> costColumns(const QString& groupTitle) {
    return {{groupTitle},       {tr("Nodes"), true},    {tr("Pods"), true},      {tr("On-demand"), true},
            {tr("Spot"), true}, {tr("Reserved"), true}, {tr("Per month"), true}, {tr("Share"), true}};
}

std::vector<Row> costRows(const std::vector<CostRow>& rows, const Plan& plan, const Bill& bill) {
    std::vector<Row> table;
    for (const CostRow& row : rows)
        table.push_back({.cells = cellsOf(row, bill),
                         .key = static_cast<int>(table.size()),
                         .pinned = row.kind != CostRow::Kind::Group});
    const CostRow total{.name = "Total",
                        .split = bill.split,
                        .spotAtMost = bill.spotAtMost,
                        .nodes = std::ssize(plan.nodes),
                        .pods = plan.placedCount()};
    table.push_back({.cells = cellsOf(total, bill), .strong = true, .pinned = true});
    return table;
}

std::vector<Column> billColumns() {
    return {{tr("Line")}, {tr("Per month"), true}};
}

std::vector<Row> billRows(const Bill& bill) {
    std::vector<Row> table;
    for (const BillLine& line : bill.lines) {
        Cell amount = moneyCell(line.perMonth);
        if (line.perMonth < 0)
            amount.tone = Tone::Good;
        table.push_back({{textCell(line.label), amount}});
    }
    table.push_back({.cells = {{tr("Total")}, moneyCell(bill.perMonth())}, .strong = true, .pinned = true});
    return table;
}

std::vector<Column> quotaColumns() {
    return {{tr("Quota")},
            {tr("Code")},
            {tr("Now"), true, tr("vCPUs that the plan needs")},
            {tr("At peak"), true, tr("vCPUs with every autoscaler at its maximum")},
            {tr("Stated"), true, tr("Your quota, as the Scenario states it")},
            {tr("Request"), true, tr("The value to ask AWS for")}};
}

std::vector<Row> quotaRows(const QuotaReport& report) {
    std::vector<Row> table;
    for (const QuotaNeed& need : report.needs) {
        Cell name = textCell(need.name);
        if (need.stated && need.toRequest() > 0) {
            name.icon = Icon::Error;
            name.iconTone = Tone::Error;
        }
        const Cell stated = need.stated ? Cell{qs(sayCount(*need.stated)), static_cast<double>(*need.stated)}
                                        : Cell{.text = tr("Not stated"), .tone = Tone::Muted};
        table.push_back({{name, textCell(need.code, Tone::Muted), countCell(need.now), countCell(need.atPeak), stated,
                          requestCell(need)}});
    }
    return table;
}

std::vector<Column> consolidationColumns() {
    return {{tr("Step"), true},
            {tr("Removes")},
            {tr("Launches")},
            {tr("Pods moved"), true},
            {tr("Saves"), true, tr("Per month, at the prices that Karpenter decides by")}};
}

std::vector<Row> consolidationRows(const Plan& plan) {
    std::vector<Row> table;
    for (const ConsolidationStep& step : plan.steps) {
        const bool empty = step.method == ConsolidationStep::Method::Empty;
        table.push_back({{countCell(std::ssize(table) + 1), textCell(join(step.removed, ", ")),
                          step.replacement.empty()
                              ? Cell{.text = empty ? tr("Nothing: no pods") : tr("Nothing"), .tone = Tone::Muted}
                              : textCell(step.replacementType),
                          countCell(step.podsMoved), moneyCell(step.savingPerHour * hoursPerMonth)}});
    }
    return table;
}

} // namespace cutlist::ui
