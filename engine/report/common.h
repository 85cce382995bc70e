#pragma once

#include "core/finding.h"
#include "model/instance_type.h"
#include "report/report.h"

namespace cutlist {
struct Catalog;
struct Headline;
} // namespace cutlist

// Parts that several reports share.
namespace cutlist::report {

/// Tables for people stop here; JSON and CSV hold every row.
inline constexpr std::size_t mostRowsShown = 40;

Cell capacityCell(CapacityType type);
/// Bad when above 0.
Cell pendingCell(std::int64_t pods);
/// "37 nodes"
Figure countFigure(std::int64_t count, std::string_view noun, Tone tone = Tone::Plain);
Figure pendingFigure(std::int64_t pods);

/// The table for CSV, whose columns are named as JSON fields are.
Table asRecords(Table table, std::vector<std::string> columns);

/// "2 vCPU, 13 GiB memory, 1 GPU", leaving out the pod slot.
std::string sayRequests(const Resources& requests);
/// With a capital and a full stop.
std::string sentence(std::string clause);

template <typename Items, typename ValueOf>
Value listOf(const Items& items, const ValueOf& valueOf) {
    Value list = Value::list();
    for (const auto& item : items)
        list.append(valueOf(item));
    return list;
}

/// A JSON number, rounded to cents.
Value moneyValue(double dollars);
Value toValue(const Headline& headline);
Value toValue(const Findings& findings);

/// Adds the source and age of the prices, as footnotes and as the JSON field `prices`.
void notePrices(Report& report, const Catalog& catalog);
Value pricesValue(const Catalog& catalog);

} // namespace cutlist::report
