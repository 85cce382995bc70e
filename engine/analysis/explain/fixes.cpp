#include "analysis/explain/fixes.h"

#include "analysis/explain/funnel.h"
#include "analysis/explain/remedies.h"
#include "analysis/reasons/reasons.h"
#include "analysis/whatif/lifelines.h"
#include "analysis/whatif/replay.h"
#include "core/text.h"
#include "core/wording.h"

#include <algorithm>
#include <deque>

namespace cutlist::explain {
namespace {

constexpr int mostPlans = 60;
constexpr std::size_t mostChanges = 3;
constexpr std::size_t mostRefusalsTried = 6;
constexpr std::size_t mostFixes = 4;

/// Some remedies applied, and what planning then gives.
struct Trial {
    whatif::Draft draft;
    std::vector<std::string> changes;
    std::vector<PendingPods> pending; ///< Of the workload.
    std::int64_t stillPending = 0;
    bool harmsOthers = false;
    double perMonth = 0;
    /// One batch of pods can take a pool past its node limit. Pods that come one by one would not get so far.
    bool overshoots = false;
};

/// A refusal that is yet to be tackled.
struct Lead {
    std::shared_ptr<const Trial> from;
    const PendingPods* pods = nullptr;
    Refusal refusal;
};

class FixSearch {
public:
    FixSearch(const Planner& planner, const Project& project, const Plan& plan, int workload, const Control& control)
        : m_planner(planner), m_project(project), m_options(plan.options), m_workload(workload), m_control(control),
          m_pendingBefore(whatif::pendingByWorkload(project, plan)), m_lifelines(planner, project, control) {
        Project base = project;
        // So that an edit of a pool or a node class drifts the nodes that run now.
        if (!project.nodes.empty())
            base.applied = appliedOf(project);
        auto start = std::make_shared<Trial>(Trial{whatif::Draft(std::move(base))});
        record(*start, plan, whatif::headlineOf(planner, project, plan));
        m_start = start;
    }

    std::vector<Fix> run() {
        for (const PendingPods& pods : m_start->pending)
            for (const Refusal& refusal : byNearness(pods.refusals))
                if (m_leads.size() < mostRefusalsTried)
                    m_leads.push_back({m_start, &pods, refusal});
        for (; !m_leads.empty() && m_plans < mostPlans; m_leads.pop_front()) {
            // Breadth first: once a fix places every pod, longer ones are of no use.
            if (m_shortestWhole && m_leads.front().from->changes.size() >= *m_shortestWhole)
                break;
            follow(m_leads.front());
        }
        if (m_shortestWhole)
            std::erase_if(m_fixes, [](const Fix& fix) { return fix.stillPending > 0; });
        std::ranges::stable_sort(m_fixes, {}, &Fix::stillPending);
        m_fixes.resize(std::min(m_fixes.size(), mostFixes));
        return std::move(m_fixes);
    }

private:
    void record(Trial& trial, const Plan& plan, const Headline& headline) const {
        const std::vector<std::int64_t> pending = whatif::pendingByWorkload(m_project, plan);
        trial.stillPending = pending[m_workload];
        trial.harmsOthers = !std::ranges::equal(pending, m_pendingBefore, std::less_equal());
        trial.perMonth = headline.perMonth;
        trial.overshoots = std::ranges::any_of(trial.draft.project().pools, [&](const NodePool& pool) {
            return pool.nodeLimit &&
                   std::ranges::count(plan.nodes, pool.name, &PlannedNode::nodePool) > *pool.nodeLimit;
        });
        std::ranges::copy_if(plan.pending, std::back_inserter(trial.pending),
                             [&](const PendingPods& pods) { return pods.workload == m_workload; });
    }

    Trial attempt(const Trial& from, const Remedy& remedy, std::int64_t amount) {
        m_control.report("Trying fixes", std::min(m_plans++, mostPlans), mostPlans);
        Trial trial{from.draft, from.changes};
        trial.changes.push_back(remedy.apply(trial.draft, amount));
        const whatif::Replay result = whatif::replay(m_planner, trial.draft.project(), m_options, m_control.quiet());
        record(trial, result.plan, result.headline);
        return trial;
    }

    /// With the lowest amount that bisection finds to do as well as the highest.
    Trial attempt(const Trial& from, const Remedy& remedy) {
        std::int64_t low = remedy.now / remedy.step;
        std::int64_t high = (remedy.enough + remedy.step - 1) / remedy.step;
        Trial best = attempt(from, remedy, high * remedy.step);
        while (high - low > 1 && best.stillPending < from.stillPending && m_plans < 2 * mostPlans) {
            const std::int64_t middle = low + (high - low) / 2;
            Trial trial = attempt(from, remedy, middle * remedy.step);
            if (trial.stillPending <= best.stillPending && trial.harmsOthers <= best.harmsOthers &&
                trial.overshoots <= best.overshoots) {
                best = std::move(trial);
                high = middle;
            } else {
                low = middle;
            }
        }
        return best;
    }

    void follow(const Lead& lead) {
        for (const Remedy& remedy : remediesFor(m_planner, lead.from->draft, *lead.pods, lead.refusal)) {
            const auto trial = std::make_shared<const Trial>(attempt(*lead.from, remedy));
            if (!m_seen.insert(join(trial->changes, "\n")).second)
                continue;
            const bool helps = trial->stillPending < lead.from->stillPending;
            if (helps && !trial->harmsOthers && m_lifelines.keepsTemplates(trial->draft.project(), m_control))
                keep(*trial);
            if (trial->changes.size() >= mostChanges)
                continue;
            for (const PendingPods& pods : trial->pending)
                for (const Refusal& next : pods.refusals)
                    if (next.pool == lead.refusal.pool && next.term == lead.refusal.term &&
                        (helps || next.reason != lead.refusal.reason || next.key != lead.refusal.key))
                        m_leads.push_back({trial, &pods, next});
        }
    }

    void keep(const Trial& trial) {
        std::string title = capitalized(join(trial.changes, ", and "));
        if (const auto drifted = std::ssize(findDrift(m_project, trial.draft.project()));
            drifted > 0 && !m_project.scenario.bare)
            title += " (this replaces " + sayCount(drifted, "running node") + ")";
        m_fixes.push_back({std::move(title), trial.draft.edits(), m_start->stillPending - trial.stillPending,
                           trial.stillPending, trial.perMonth - m_start->perMonth});
        if (trial.stillPending == 0 && !m_shortestWhole)
            m_shortestWhole = trial.changes.size();
    }

    const Planner& m_planner;
    const Project& m_project;
    const PlanOptions m_options;
    const int m_workload;
    const Control& m_control;
    const std::vector<std::int64_t> m_pendingBefore;
    const whatif::Lifelines m_lifelines;
    std::shared_ptr<const Trial> m_start;
    std::deque<Lead> m_leads;
    KeySet m_seen;
    std::vector<Fix> m_fixes;
    std::optional<std::size_t> m_shortestWhole;
    int m_plans = 0;
};

} // namespace

std::vector<Fix> findFixes(const Planner& planner, const Project& project, const Plan& plan, int workload,
                           const Control& control) {
    return FixSearch(planner, project, plan, workload, control).run();
}

} // namespace cutlist::explain
