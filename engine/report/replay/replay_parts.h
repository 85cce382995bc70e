#pragma once

#include "answers/replay_study.h"
#include "report/common.h"

#include <span>

// What the reports of a replay share.
namespace cutlist::report {

/// How a figure is said.
enum class Unit : std::uint8_t { Dollars, Count, Seconds };

template <typename Figures>
struct Measure {
    const char* key;   ///< In JSON and CSV.
    const char* label; ///< For people.
    Unit unit;
    double (*of)(const Figures&);
};

/// The figures that differ from run to run, and from side to side.
std::span<const Measure<ReplayTotals>> totalMeasures();
std::span<const Measure<WorkloadFigures>> workloadMeasures();

/// "$61.32", "12", "2.5" or "1m 20s"
std::string sayIn(Unit unit, double amount);
/// Muted when 0.
Cell cellIn(Unit unit, double amount);
/// "+1m 20s". A rise is Bad.
Cell changeCellIn(Unit unit, double change);

/// From the start, as `explain --at` takes it: "1d9h30s".
std::string sayOffset(Millis at);
/// Seconds from the start; null for never.
Value timeValue(Millis at);
/// "7d in us-east-1"
std::string sayReplay(const ReplayStudy& study);

/// With the replay's times and events, and no series yet.
TimeChart chartOver(const ReplayStudy& study, std::string title);
/// The numbers that the charts mark.
Table eventsTable(const Timeline& timeline);

/// For people.
Report replayReport(const ReplayStudy& study);
/// For CSV: a row for each node.
Table replayRecords(const ReplayStudy& study);
std::string replayJson(const ReplayStudy& study);

} // namespace cutlist::report
