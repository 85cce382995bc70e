#include "analysis/plan_findings.h"

#include "analysis/checks.h"
#include "analysis/daemon_checks.h"
#include "analysis/fallback_checks.h"
#include "analysis/group_checks.h"
#include "analysis/merge_findings.h"
#include "analysis/node_class_checks.h"
#include "analysis/node_limit_checks.h"
#include "analysis/quotas.h"
#include "analysis/zone_checks.h"
#include "catalog/catalog.h"

namespace cutlist {

Findings findingsOf(const Planner& planner, const Project& project) {
    Findings all = project.findings;
    const Findings checked = checkProject(project, planner);
    all.insert(all.end(), checked.begin(), checked.end());
    const Findings assumed = checkNodeClasses(project, planner.catalog());
    all.insert(all.end(), assumed.begin(), assumed.end());
    return all;
}

Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const QuotaReport& quotas) {
    Findings all = findingsOf(planner, project);
    for (const Findings& some : {plan.findings, checkFallbackOrder(project, plan),
                                 checkOtherZones(planner, project, plan), checkFullGroups(project, plan),
                                 checkDaemonOverhead(project, plan), checkNodeLimits(project, plan, planner.catalog()),
                                 bill.findings, quotas.findings, checkPriceAge(planner.catalog())})
        all.insert(all.end(), some.begin(), some.end());
    mergeRepeats(all);
    return all;
}

Findings findingsOf(const Planner& planner, const Project& project, const Plan& plan, const Bill& bill,
                    const Control& control) {
    // The quota report may plan again, and has nothing to warn of without a stated quota.
    return findingsOf(planner, project, plan, bill,
                      project.scenario.quotas.empty() ? QuotaReport() : reportQuotas(planner, project, plan, control));
}

} // namespace cutlist
