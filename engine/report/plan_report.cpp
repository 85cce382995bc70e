#include "report/plan_report.h"

#include "analysis/checks/plan_findings.h"
#include "analysis/cost/consolidation_saving.h"
#include "report/findings_note.h"
#include "report/plan_facts.h"
#include "simulate/planner.h"

namespace cutlist::report {

RenderedPlan renderPlan(const Planner& planner, const Project& project, const Plan& plan, Format format,
                        const Screen& screen, const Control& control) {
    PlanFacts facts{planner.catalog(), project, plan, billOf(project, plan, planner.catalog())};
    facts.headline = headlineOf(plan, facts.bill);
    facts.quotas = reportQuotas(planner, project, plan, control);
    if (format != Format::Csv) {
        facts.fallbacks = priceFallbacks(planner, project, plan, facts.bill, control);
        facts.consolidationSaving = consolidationSaving(planner, project, plan, facts.bill, control);
    }
    facts.findings = findingsOf(planner, project, plan, facts.bill, facts.quotas);

    const auto forPeople = [&] {
        Report report = planReport(facts);
        noteFindings(report, facts.findings, format);
        return render(report, format, screen);
    };
    std::string text = format == Format::Json  ? planJson(facts)
                       : format == Format::Csv ? render({.records = planRecords(facts)}, format)
                                               : forPeople();
    return {std::move(text), std::move(facts.findings), std::move(facts.bill)};
}

} // namespace cutlist::report
