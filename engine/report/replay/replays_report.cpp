#include "core/json_writer.h"
#include "core/span.h"
#include "core/wording.h"
#include "report/replay/replay_parts.h"
#include "report/replay/replay_reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cutlist::report {
namespace {

/// For each of workloadMeasures(), its median before and after. It is 0 on a side that lacks the workload.
using WorkloadMedians = std::map<std::string, std::array<std::vector<double>, 2>>;

WorkloadMedians mediansByWorkload(const ReplayStudy& before, const ReplayStudy& after) {
    const auto measures = workloadMeasures();
    WorkloadMedians all;
    for (const std::size_t side : {0U, 1U}) {
        const ReplayStudy& study = side == 0 ? before : after;
        for (std::size_t index = 0; index < study.workloads().size(); ++index) {
            auto& medians = all[study.workloads()[index].name];
            for (std::vector<double>& each : medians)
                each.resize(measures.size());
            for (std::size_t at = 0; at < measures.size(); ++at)
                medians[side][at] += spreadOf(study.runs, index, measures[at].of).median;
        }
    }
    return all;
}

Value replayedChangeValue(const ReplayStudy& before, const ReplayStudy& after) {
    const auto sideValue = [](const ReplayStudy& side) {
        Value value = Value::map({{"name", side.name}});
        for (const auto& measure : totalMeasures())
            value.set(measure.key, figureValue(spreadOf(side.runs, measure.of).median));
        return value;
    };
    const auto mediansValue = [](const std::vector<double>& medians) {
        Value value = Value::map();
        for (std::size_t at = 0; at < medians.size(); ++at)
            value.set(workloadMeasures()[at].key, figureValue(medians[at]));
        return value;
    };
    const auto change = [&](auto figure) {
        return spreadOf(after.runs, figure).median - spreadOf(before.runs, figure).median;
    };
    return Value::map({{"seconds", timeValue(before.log.span)},
                       {"runs", std::ssize(before.runs)},
                       {"before", sideValue(before)},
                       {"after", sideValue(after)},
                       {"perMonthChange", moneyValue(change(&ReplayTotals::perMonth))},
                       {"evictionsChange", figureValue(change(&ReplayTotals::evictions))},
                       {"workloads", listOf(mediansByWorkload(before, after),
                                            [&](const auto& entry) {
                                                return Value::map({{"name", entry.first},
                                                                   {"before", mediansValue(entry.second[0])},
                                                                   {"after", mediansValue(entry.second[1])}});
                                            })},
                       {"unread", toValue(after.timeline.input->unread)}});
}

/// "3 → 5", or "3" when it stays.
Cell stepCellIn(Unit unit, double before, double after) {
    Cell cell = cellIn(unit, after);
    if (const std::string was = sayIn(unit, before); was != cell.text)
        cell = {after, was + " → " + cell.text};
    return cell;
}

void addWorkloadSteps(Report& report, const std::string& title, const ReplayStudy& before, const ReplayStudy& after) {
    const auto measures = workloadMeasures();
    std::vector<std::pair<double, Row>> rows;
    std::vector<bool> differs(measures.size());
    for (const auto& [name, medians] : mediansByWorkload(before, after)) {
        Row row{name};
        bool any = false;
        for (std::size_t at = 0; at < measures.size(); ++at) {
            row.push_back(stepCellIn(measures[at].unit, medians[0][at], medians[1][at]));
            if (row.back().text != sayIn(measures[at].unit, medians[1][at]))
                differs[at] = any = true;
        }
        if (any)
            rows.emplace_back(std::abs(medians[1].front() - medians[0].front()), std::move(row));
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& one) { return one.first; });
    Table table{.columns = {"Workload"}, .mostRows = mostRowsShown / 2};
    for (const auto& [change, row] : rows)
        table.rows.push_back({row.front()});
    for (std::size_t at = 0; at < measures.size(); ++at) {
        if (!differs[at])
            continue;
        table.columns.emplace_back(measures[at].label);
        for (std::size_t row = 0; row < rows.size(); ++row)
            table.rows[row].push_back(rows[row].second[at + 1]);
    }
    if (!rows.empty())
        report.addSection(title).emplace_back(std::move(table));
}

/// Each side has its own times, so a point is put wherever either changes.
template <typename Figure>
TimeChart chartOfBoth(const ReplayStudy& before, const ReplayStudy& after, const char* title, Figure figure) {
    TimeChart chart = chartOver(after, title);
    for (const SeriesPoint& point : before.series)
        chart.times.push_back(point.at);
    std::ranges::sort(chart.times);
    for (const auto& [side, tone] : {std::pair{&before, Tone::Muted}, {&after, Tone::OnDemand}}) {
        TimeChart::Series& series = chart.series.emplace_back(TimeChart::Series{side->name, tone, {}, true});
        for (const Millis at : chart.times)
            series.values.push_back(static_cast<double>(
                std::invoke(figure, *std::prev(std::ranges::upper_bound(side->series, at, {}, &SeriesPoint::at)))));
    }
    return chart;
}

void addRollLengths(Report& report, const std::vector<ReplayStudy>& sides) {
    Table table{.columns = {"Side", "Roll", "Nodes", "Takes", "Extra cost", "Held up most by"},
                .mostRows = mostRowsShown / 2};
    for (const ReplayStudy& side : sides)
        for (const Roll& roll : side.rolls)
            table.rows.push_back({side.name, roll.cause, countCell(roll.nodes),
                                  roll.finishedAt > side.log.span ? Cell("unfinished", Tone::Bad)
                                                                  : Cell(saySpan(roll.finishedAt - roll.startedAt)),
                                  moneyCell(roll.extraCost),
                                  roll.blockers.empty() ? "" : roll.blockers.front().object});
    if (!table.rows.empty())
        report.addSection("Rolls").emplace_back(std::move(table));
}

Table sidesTable(const std::vector<ReplayStudy>& sides, bool withChange) {
    Table table{.columns = {"Figure"}};
    for (const ReplayStudy& side : sides)
        table.columns.push_back(side.name);
    if (withChange)
        table.columns = {"Figure", "Before", "After", "Change"};
    for (const auto& measure : totalMeasures()) {
        Row row{measure.label};
        for (const ReplayStudy& side : sides)
            row.push_back(cellIn(measure.unit, spreadOf(side.runs, measure.of).median));
        if (std::ranges::none_of(row, [](const Cell& cell) { return cell.number > 0; }))
            continue;
        if (withChange)
            row.push_back(changeCellIn(measure.unit, *row[2].number - *row[1].number));
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table sidesRecords(const std::vector<ReplayStudy>& sides) {
    Table table{.columns = {"name"}};
    for (const auto& measure : totalMeasures())
        table.columns.emplace_back(measure.key);
    for (const ReplayStudy& side : sides) {
        Row& row = table.rows.emplace_back(Row{side.name});
        for (const auto& measure : totalMeasures())
            row.push_back(cellIn(measure.unit, spreadOf(side.runs, measure.of).median));
    }
    return table;
}

Report replayedChangeReport(const ReplayStudy& before, const ReplayStudy& after) {
    const auto medians = [&](auto figure) {
        return std::pair(spreadOf(before.runs, figure).median, spreadOf(after.runs, figure).median);
    };
    const auto step = [&](Unit unit, auto figure) {
        return stepCellIn(unit, medians(figure).first, medians(figure).second).text;
    };
    const auto [was, will] = medians(&ReplayTotals::perMonth);
    const Cell cost = moneyChangeCell(will - was);
    Report report{
        .title = fmt::format("From {} to {}, over {}", before.name, after.name, sayReplay(after)),
        .figures = {{cost.text, fmt::format("a month ({})", step(Unit::Dollars, &ReplayTotals::perMonth)), cost.tone},
                    {step(Unit::Count, &ReplayTotals::evictions), "evictions"},
                    {step(Unit::Seconds, &ReplayTotals::longestWaitSeconds), "longest wait"}},
        .json = replayedChangeValue(before, after)};
    TimeChart price =
        chartOfBoth(before, after, "Cost per hour", [](const SeriesPoint& one) { return one.perHour.total(); });
    price.dollars = true;
    report.addSection() = {std::move(price),
                           chartOfBoth(before, after, "Pods waiting for a node", &SeriesPoint::pendingPods)};
    return report;
}

} // namespace

Report replaysReport(const std::vector<ReplayStudy>& sides, bool asVariants) {
    const ReplayStudy& first = sides.front();
    const auto changeValue = [&](const ReplayStudy& side) { return replayedChangeValue(first, side); };
    Report report = asVariants
                        ? Report{.title = "Variants, over " + writeSpan(first.log.span),
                                 .figures = {countFigure(std::ssize(sides) - 1, "variant")},
                                 .json = Value::map({{"variants", listOf(std::span(sides).subspan(1), changeValue)}})}
                        : replayedChangeReport(first, sides.back());
    if (const std::vector<Unread>& unread = sides.back().timeline.input->unread; !unread.empty())
        report.figures.push_back(unreadFigure(unread));
    const std::string chance = first.runs.size() > 1
                                   ? fmt::format("Figures are medians of {}.", sayCount(std::ssize(first.runs), "run"))
                                   : "Each side ran once, so a small change may be chance; --runs 10 tells.";
    report.sections.insert(report.sections.begin(), {"", {sidesTable(sides, !asVariants), Note{chance, Tone::Muted}}});
    for (const ReplayStudy& side : std::span(sides).subspan(1))
        addWorkloadSteps(report, asVariants ? "By workload, in " + side.name : "By workload", first, side);
    addRollLengths(report, sides);
    report.records = sidesRecords(sides);
    return report;
}

} // namespace cutlist::report
