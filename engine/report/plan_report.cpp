#include "report/plan_report.h"

#include "analysis/checks.h"
#include "analysis/fallback_checks.h"
#include "catalog/catalog.h"
#include "report/plan_facts.h"

namespace cutlist::report {

RenderedPlan renderPlan(const Planner& planner, const Project& project, const Plan& plan, Format format,
                        const Screen& screen, const Control& control) {
    PlanFacts facts{planner.catalog(), project, plan, billOf(project, plan, planner.catalog())};
    facts.headline = headlineOf(plan, facts.bill);
    facts.quotas = reportQuotas(planner, project, plan, control);
    if (format != Format::Csv)
        facts.fallbacks = priceFallbacks(planner, project, plan, facts.bill, control);
    for (const Findings& findings :
         {project.findings, checkProject(project, planner), plan.findings, checkFallbackOrder(project, plan),
          facts.bill.findings, facts.quotas.findings, checkPriceAge(facts.catalog)})
        facts.findings.insert(facts.findings.end(), findings.begin(), findings.end());

    std::string text = format == Format::Json  ? planJson(facts)
                       : format == Format::Csv ? render({.records = planRecords(facts)}, format)
                                               : render(planReport(facts), format, screen);
    return {std::move(text), std::move(facts.findings), facts.bill.perMonth()};
}

} // namespace cutlist::report
