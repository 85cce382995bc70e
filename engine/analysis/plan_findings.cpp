#include "analysis/plan_findings.h"

#include "analysis/checks.h"
#include "analysis/fallback_checks.h"
#include "analysis/quotas.h"
#include "catalog/catalog.h"

namespace cutlist {

Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const Control& control) {
    // The quota report may plan again, and has nothing to warn of without a stated quota.
    const Findings ofQuotas =
        project.scenario.quotas.empty() ? Findings() : reportQuotas(planner, project, plan, control).findings;
    Findings all;
    for (const Findings& some :
         {project.findings, checkProject(project, planner), plan.findings, checkFallbackOrder(project, plan),
          bill.findings, ofQuotas, checkPriceAge(planner.catalog())})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

} // namespace cutlist
