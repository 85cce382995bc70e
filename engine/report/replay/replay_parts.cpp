#include "report/replay/replay_parts.h"

#include "catalog/catalog.h"
#include "core/json_writer.h"
#include "core/span.h"
#include "core/wording.h"
#include "report/findings_note.h"
#include "report/replay/replay_reports.h"
#include "simulate/planner.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace cutlist::report {
namespace {

template <auto Member, typename Figures>
double amountOf(const Figures& figures) {
    return static_cast<double>(std::invoke(Member, figures));
}

} // namespace

std::span<const Measure<ReplayTotals>> totalMeasures() {
    using All = ReplayTotals;
    static constexpr auto measures = std::to_array<Measure<All>>(
        {{"perMonth", "A month", Unit::Dollars, amountOf<&All::perMonth>},
         {"cost", "The replay's cost", Unit::Dollars, amountOf<&All::cost>},
         {"peakNodes", "Nodes at peak", Unit::Count, amountOf<&All::peakNodes>},
         {"launches", "Launches", Unit::Count, amountOf<&All::launches>},
         {"failedLaunches", "Failed launches", Unit::Count, amountOf<&All::failedLaunches>},
         {"interruptions", "Spot interruptions", Unit::Count, amountOf<&All::interruptions>},
         {"evictions", "Evictions", Unit::Count, amountOf<&All::evictions>},
         {"preemptions", "Preemptions", Unit::Count, amountOf<&All::preemptions>},
         {"longestWaitSeconds", "Longest wait for a node", Unit::Seconds, amountOf<&All::longestWaitSeconds>},
         {"pendingPodSeconds", "All pods' waits", Unit::Seconds, amountOf<&All::pendingPodSeconds>},
         {"unscheduledPods", "Pods pending at the end", Unit::Count, amountOf<&All::unscheduledPods>}});
    return measures;
}

std::span<const Measure<WorkloadFigures>> workloadMeasures() {
    using One = WorkloadFigures;
    static constexpr auto measures = std::to_array<Measure<One>>(
        {{"cost", "Cost", Unit::Dollars, amountOf<&One::cost>},
         {"peakReplicas", "Peak", Unit::Count, amountOf<&One::peakReplicas>},
         {"evictions", "Evictions", Unit::Count, amountOf<&One::evictions>},
         {"interrupted", "By spot", Unit::Count, amountOf<&One::interrupted>},
         {"preemptions", "Preempted", Unit::Count, amountOf<&One::preemptions>},
         {"longestWaitSeconds", "Longest wait", Unit::Seconds, amountOf<&One::longestWaitSeconds>},
         {"secondsShort", "Short of pods", Unit::Seconds, amountOf<&One::secondsShort>},
         {"secondsWithNoReadyPod", "No pod ready", Unit::Seconds, amountOf<&One::secondsWithNoReadyPod>},
         {"unscheduledPods", "Left pending", Unit::Count, amountOf<&One::unscheduledPods>}});
    return measures;
}

std::string sayIn(Unit unit, double amount) {
    if (unit == Unit::Dollars)
        return sayMoney(amount);
    if (unit == Unit::Seconds)
        return saySpan(std::llround(amount * millisPerSecond));
    const double tenths = std::round(amount * 10) / 10;
    return amount < 10 ? fmt::format("{}", tenths) : sayCount(std::llround(amount));
}

Cell cellIn(Unit unit, double amount) {
    return {amount, sayIn(unit, amount), amount == 0 ? Tone::Muted : Tone::Plain};
}

Cell changeCellIn(Unit unit, double change) {
    if (unit == Unit::Dollars)
        return moneyChangeCell(change);
    const std::string size = sayIn(unit, std::abs(change));
    if (size == sayIn(unit, 0))
        return {change, size, Tone::Muted};
    return {change, (change > 0 ? "+" : "-") + size, change > 0 ? Tone::Bad : Tone::Good};
}

std::string sayOffset(Millis at) {
    return writeSpan(at - at % millisPerSecond);
}

Value timeValue(Millis at) {
    return at == never ? Value() : figureValue(inSeconds(at));
}

std::string sayReplay(const ReplayStudy& study) {
    return fmt::format("{} in {}", writeSpan(study.timeline.span), study.planner->catalog().region);
}

TimeChart chartOver(const ReplayStudy& study, std::string title) {
    const Timeline& timeline = study.timeline;
    TimeChart chart{
        .title = std::move(title), .start = timeline.start.time_since_epoch().count(), .span = timeline.span};
    for (const SeriesPoint& point : study.series)
        chart.times.push_back(point.at);
    // More marks than this would hide the curves.
    if (timeline.events.size() <= mostRowsShown)
        for (const TimelineEvent& event : timeline.events)
            chart.marks.push_back({event.at, event.label});
    return chart;
}

Table eventsTable(const Timeline& timeline) {
    Table table{.columns = {"No.", "At", "UTC", "Event"}, .mostRows = mostRowsShown};
    for (const TimelineEvent& event : timeline.events)
        table.rows.push_back(
            {countCell(std::ssize(table.rows) + 1), sayOffset(event.at),
             Cell(sayMoment(timeline.start, event.at), Tone::Muted),
             event.label + (event.until < timeline.span ? ", for " + saySpan(event.until - event.at) : "")});
    return table;
}

std::string renderReplay(const ReplayStudy& study, Format format, const Screen& screen) {
    if (format == Format::Json)
        return replayJson(study);
    if (format == Format::Csv)
        return render({.records = replayRecords(study)}, format);
    Report report = replayReport(study);
    noteFindings(report, study.findings, format);
    notePrices(report, study.planner->catalog());
    return render(report, format, screen);
}

} // namespace cutlist::report
