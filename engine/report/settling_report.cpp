#include "report/settling_report.h"

#include "report/common.h"
#include "simulate/drift.h"

#include <array>

namespace cutlist::report {

Table settlingTable(const std::vector<SettlingStep>& steps) {
    Table table{.columns = {"What", "Of", "Outcome"}, .mostRows = mostRowsShown / 2};
    for (const auto& [what, subject, outcome, stuck] : steps)
        table.rows.push_back({what, subject, Cell(outcome, stuck ? Tone::Bad : Tone::Plain)});
    return table;
}

void addSettling(Report& report, const Project& project, const Plan& plan) {
    if (const std::vector<SettlingStep> steps = settlingOf(project, plan); !steps.empty())
        report.addSection("On the way to rest").emplace_back(settlingTable(steps));
}

Value rolloutValue(const NamedRollout& rollout) {
    return Value::map({{"workload", rollout.workload},
                       {"change", rollout.change},
                       {"replaced", rollout.replaced},
                       {"left", rollout.left}});
}

Value driftValue(const DriftedNode& drifted) {
    constexpr std::array codes{"requirements", "template", "node-class", "pool-removed"};
    return Value::map({{"node", drifted.node},
                       {"nodePool", drifted.pool},
                       {"reason", codes.at(static_cast<std::size_t>(drifted.reason))},
                       {"message", describe(drifted)},
                       {"staysBecause", drifted.staysBecause.empty() ? Value() : Value(drifted.staysBecause)}});
}

Value settlingValue(const Project& project, const Plan& plan) {
    const auto preemptionValue = [&](const Preemption& preemption) {
        return Value::map({{"workload", project.workloads[static_cast<std::size_t>(preemption.victim)].name},
                           {"by", preemption.by},
                           {"pods", preemption.pods}});
    };
    return Value::map({{"rollouts", listOf(rolloutsOf(project, plan), rolloutValue)},
                       {"drift", listOf(plan.drift, driftValue)},
                       {"preemptions", listOf(plan.preemptions, preemptionValue)},
                       {"emptied", Value::strings(plan.emptied)}});
}

} // namespace cutlist::report
