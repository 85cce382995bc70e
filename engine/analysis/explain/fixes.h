#pragma once

#include "analysis/explain/explain.h"
#include "analysis/whatif/draft.h"
#include "analysis/whatif/lifelines.h"

#include <deque>

namespace cutlist::explain {

/// Finds fixes for the workloads of one plan. Stuck workloads often share a cause, so each draft is planned only once.
class FixFinder {
public:
    FixFinder(const Planner& planner, const Project& project, const Plan& plan, const Control& control);

    /// Tries remedies, and remedies for what each then runs into. It keeps those that place pods of the workload and
    /// leave no other workload worse off.
    std::vector<Fix> fixesFor(int workload);

private:
    class Search;

    /// What planning a draft gives.
    struct Outcome {
        Edits edits;
        std::vector<std::string> changes;
        std::vector<PendingPods> pending;
        bool harmsOthers = false;
        double perMonth = 0;
        /// One batch of pods can take a pool past its node limit. Pods that come one by one would not get so far.
        bool overshoots = false;
        std::optional<bool> keepsTemplates; ///< Empty until asked.
    };

    Outcome outcomeOf(const Project& edited, const Plan& plan) const;
    Outcome& outcomeOf(const whatif::Draft& draft, const std::vector<std::string>& changes);

    const Planner& m_planner;
    const Project& m_project;
    const PlanOptions m_options;
    const Control& m_control;
    const std::vector<std::int64_t> m_pendingBefore;
    const whatif::Lifelines m_lifelines;
    const std::shared_ptr<const whatif::Draft> m_unedited;
    Outcome m_start;
    std::deque<Outcome> m_outcomes;
};

} // namespace cutlist::explain
