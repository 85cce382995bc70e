#include "analysis/reasons/reasons.h"
#include "catalog/catalog.h"
#include "core/json_writer.h"
#include "core/span.h"
#include "core/timestamp.h"
#include "report/bill_fields.h"
#include "report/replay/replay_parts.h"
#include "simulate/planner.h"

namespace cutlist::report {
namespace {

Value spreadValue(const Spread& spread) {
    return Value::map(
        {{"p5", figureValue(spread.p5)}, {"median", figureValue(spread.median)}, {"p95", figureValue(spread.p95)}});
}

Value commitmentOptionValue(const CommitmentOption& option) {
    return Value::map({{"perHour", figureValue(option.perHour)},
                       {"savingPerMonth", moneyValue(option.savingPerMonth)},
                       {"utilisation", figureValue(option.utilisation)},
                       {"coverage", figureValue(option.coverage)}});
}

Value commitmentValue(const CommitmentAdvice& advice) {
    Value value = commitmentOptionValue(advice.best);
    value.set("percent", figureValue(advice.percent));
    value.set("curve", listOf(advice.curve, commitmentOptionValue));
    return value;
}

Value rollValue(const Roll& roll) {
    const auto blockerValue = [](const RollBlocker& one) {
        return Value::map({{"object", one.object},
                           {"reason", std::string(codeOf(one.blocker.reason))},
                           {"message", one.message},
                           {"nodes", one.nodes},
                           {"seconds", timeValue(one.length)},
                           {"lasts", one.lasts}});
    };
    return Value::map({{"cause", roll.cause},
                       {"reason", roll.reason},
                       {"startedAt", timeValue(roll.startedAt)},
                       {"finishedAt", timeValue(roll.finishedAt)},
                       {"nodes", roll.nodes},
                       {"nodesLeft", roll.nodesLeft},
                       {"evictions", roll.evictions},
                       {"extraCost", figureValue(roll.extraCost)},
                       {"pricePerHourBefore", figureValue(roll.pricePerHourBefore)},
                       {"pricePerHourAfter", figureValue(roll.pricePerHourAfter)},
                       {"blockers", listOf(roll.blockers, blockerValue)}});
}

Value replayedWorkloadValue(const WorkloadFigures& figures) {
    Value value = Value::map({{"name", figures.name}});
    for (const auto& measure : workloadMeasures())
        value.set(measure.key, figureValue(measure.of(figures)));
    value.set("longestWaitAt", timeValue(figures.longestWaitFrom));
    value.set("pendingPodSeconds", figureValue(figures.pendingPodSeconds));
    value.set("pods", figures.pods);
    value.set("podHours", figureValue(figures.podHours));
    value.set("evictionsBy", Value::map());
    for (const auto& [ending, count] : figures.evictionsBy)
        value.ensure({"evictionsBy", std::string(codeOf(ending))}) = count;
    value.set("choices", listOf(figures.choices, [](const ChoiceHours& choice) {
                  return Value::map({{"title", choice.title}, {"podHours", figureValue(choice.podHours)}});
              }));
    return value;
}

Value runsValue(const ReplayRuns& runs) {
    Value value = Value::map({{"count", std::ssize(runs)}});
    for (const auto& measure : totalMeasures())
        value.set(measure.key, spreadValue(spreadOf(runs, measure.of)));
    value.set("seeds", listOf(runs, [](const ReplayRun& run) {
                  Value own = Value::map({{"seed", static_cast<std::int64_t>(run.seed)}});
                  for (const auto& measure : totalMeasures())
                      own.set(measure.key, figureValue(measure.of(run.totals)));
                  return own;
              }));
    Value workloads = Value::list();
    for (std::size_t index = 0; index < runs.front().workloads.size(); ++index) {
        Value own = Value::map({{"name", runs.front().workloads[index].name}});
        for (const auto& measure : workloadMeasures())
            own.set(measure.key, spreadValue(spreadOf(runs, index, measure.of)));
        workloads.append(std::move(own));
    }
    value.set("workloads", std::move(workloads));
    return value;
}

Value replayBillValue(const ReplayStudy& study) {
    const Bill& bill = study.bill.bill;
    const auto withAmounts = [&](Value value, double perMonth) {
        value.set("perMonth", moneyValue(perMonth));
        value.set("cost", figureValue(perMonth * study.bill.monthShare));
        return value;
    };
    Value value = withAmounts(Value::map(), bill.perMonth());
    for (const auto& [name, dollars] : billAmountFields(bill))
        value.set(name, moneyValue(dollars));
    value.set("lines", listOf(bill.lines, [&](const BillLine& line) {
                  return withAmounts(Value::map({{"code", line.code}, {"label", line.label}}), line.perMonth);
              }));
    for (const auto& [name, grouping] : billShareFields)
        value.set(name, listOf(breakDown(study.log, study.bill, grouping), [&](const CostRow& row) {
                      return withAmounts(Value::map({{"kind", std::string(codeOf(row.kind))},
                                                     {"name", row.name},
                                                     {"nodes", row.nodes},
                                                     {"pods", row.pods}}),
                                         row.split.total());
                  }));
    value.set("leftOut", Value::strings(bill.leftOut));
    return value;
}

void writeNodeLife(JsonWriter& json, const ReplayStudy& study, std::size_t row) {
    const NodeLife& life = study.log.nodes[row];
    const PlannedNode& node = life.node;
    const auto within = [&](Millis at) { return timeValue(at > study.log.span ? never : at); };
    json.beginObject().key("name").text(node.name).key("nodePool").text(node.nodePool);
    json.key("instanceType").text(node.type->name).key("zone").text(node.zone);
    json.key("capacityType").text(toString(node.capacityType)).key("pricePerHour").number(node.pricePerHour);
    json.key("billedPricePerHour").number(study.bill.bill.nodes[row].perHour);
    json.key("cost").number(study.bill.costOfNode(row)).key("launchedFor").text(codeOf(life.cause.kind));
    json.key("launchedAt").value(timeValue(life.launchedAt)).key("readyAt").value(within(life.readyAt));
    json.key("terminatedAt").value(within(life.terminatedAt)).key("endedBy");
    json.value(life.terminatedAt > study.log.span ? Value() : Value(std::string(codeOf(life.endedBy)))).endObject();
}

void writeSeriesPoint(JsonWriter& json, const SeriesPoint& point) {
    json.beginObject().key("at").number(inSeconds(point.at)).key("nodes").integer(point.nodes);
    json.key("pods").integer(point.pods).key("readyPods").integer(point.readyPods);
    json.key("pendingPods").integer(point.pendingPods).key("pricePerHour").number(point.perHour.total());
    json.key("spotPerHour").number(point.perHour.spot).endObject();
}

} // namespace

std::string replayJson(const ReplayStudy& study) {
    const ReplayTotals& totals = study.totals();
    const Catalog& catalog = study.planner->catalog();
    JsonWriter json;
    json.beginObject().key("region").text(catalog.region).key("start").text(writeTimestamp(study.timeline.start));
    json.key("seconds").number(inSeconds(study.log.span));
    json.key("seed").integer(static_cast<std::int64_t>(study.timeline.seed));
    for (const auto& measure : totalMeasures())
        json.key(measure.key).number(measure.of(totals));
    json.key("finalNodes").integer(totals.finalNodes).key("finalPricePerHour").number(totals.finalPricePerHour);
    json.key("nodeHours").number(totals.nodeHours).key("perMonthAtRest").value(moneyValue(study.perMonthAtRest));
    json.key("perMonthAtPeak").value(study.perMonthAtPeak ? moneyValue(*study.perMonthAtPeak) : Value());
    json.key("runs").value(runsValue(study.runs)).key("bill").value(replayBillValue(study));
    json.key("commitment").value(commitmentValue(study.commitment)).key("nodes").beginArray();
    for (std::size_t row = 0; row < study.log.nodes.size(); ++row)
        writeNodeLife(json, study, row);
    json.endArray().key("workloads").value(listOf(study.workloads(), replayedWorkloadValue));
    json.key("rolls").value(listOf(study.rolls, rollValue));
    json.key("events").value(listOf(study.timeline.events, [](const TimelineEvent& event) {
        return Value::map({{"at", timeValue(event.at)}, {"label", event.label}});
    }));
    json.key("series").beginArray();
    for (const SeriesPoint& point : study.series)
        writeSeriesPoint(json, point);
    json.endArray().key("unread").value(toValue(study.timeline.input->unread));
    json.key("prices").value(pricesValue(catalog)).key("findings").value(toValue(study.findings));
    return json.endObject().finish();
}

Table replayRecords(const ReplayStudy& study) {
    Table table{.columns = {"name", "nodePool", "instanceType", "zone", "capacityType", "pricePerHour", "launchedFor",
                            "launchedAt", "readyAt", "terminatedAt", "endedBy", "cost"}};
    const auto timeCell = [&](Millis at) { return at > study.log.span ? Cell() : Cell(inSeconds(at), ""); };
    for (std::size_t row = 0; row < study.log.nodes.size(); ++row) {
        const NodeLife& life = study.log.nodes[row];
        const PlannedNode& node = life.node;
        table.rows.push_back({node.name, node.nodePool, node.type->name, node.zone, capacityCell(node.capacityType),
                              hourlyCell(node.pricePerHour), std::string(codeOf(life.cause.kind)),
                              timeCell(life.launchedAt), timeCell(life.readyAt), timeCell(life.terminatedAt),
                              std::string(life.terminatedAt > study.log.span ? "" : codeOf(life.endedBy)),
                              cellIn(Unit::Dollars, study.bill.costOfNode(row))});
    }
    for (const BillLine& line : study.bill.bill.unallocated) {
        Row& row = table.rows.emplace_back(table.columns.size());
        row.front() = line.label;
        row.back() = cellIn(Unit::Dollars, line.perMonth * study.bill.monthShare);
    }
    return table;
}

} // namespace cutlist::report
