#pragma once

#include "analysis/cost/cost.h"
#include "analysis/cost/quotas.h"
#include "report/fallback_report.h"

// Behind renderPlan().
namespace cutlist::report {

struct PlanFacts {
    const Catalog& catalog;
    const Project& project;
    const Plan& plan;
    Bill bill;
    Headline headline;
    QuotaReport quotas;
    std::vector<PricedChain> fallbacks;
    Findings findings;
    double consolidationSaving = 0; ///< Off the monthly bill.
};

std::string sayWhyPending(const PendingDaemon& pending);

/// For people.
Report planReport(const PlanFacts& facts);
/// For CSV: a row for each node, then one for each group of pending pods and each unread source.
Table planRecords(const PlanFacts& facts);
std::string planJson(const PlanFacts& facts);

} // namespace cutlist::report
