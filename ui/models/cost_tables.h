#pragma once

#include "analysis/cost/cost.h"
#include "analysis/cost/quotas.h"
#include "models/table_model.h"

// The engine's cost results as rows.
namespace cutlist::ui {

enum CostColumn { CostName, CostNodes, CostPods, CostOnDemand, CostSpot, CostReserved, CostTotal, CostShare };

/// Says that idle capacity is what the other views call offcut.
QString nameOf(const CostRow& row);
std::vector<Column> costColumns(const QString& groupTitle);
/// A row's key is its place in `rows`. The total comes last.
std::vector<Row> costRows(const std::vector<CostRow>& rows, const Plan& plan, const Bill& bill);

std::vector<Column> billColumns();
std::vector<Row> billRows(const Bill& bill);

std::vector<Column> quotaColumns();
std::vector<Row> quotaRows(const QuotaReport& report);

std::vector<Column> consolidationColumns();
std::vector<Row> consolidationRows(const Plan& plan);

} // namespace cutlist::ui
