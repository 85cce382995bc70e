#pragma once

#include "analysis/advice/pool_menu.h"
#include "analysis/advice/safeguard.h"

#include <deque>

namespace cutlist::advice {

/// A recipe for each pool on the menu.
using Recipes = std::vector<Recipe>;

/// Recipes, and what the engine makes of them.
struct Evaluation {
    Recipes recipes;
    Headline headline;
    Risks risks;
    bool placesAll = true; ///< No workload has more pods pending than before, and none is stranded.

    bool isSound(Risks allowed) const { return placesAll && risks.within(allowed); }
};

/// Best-first search, one pool after another. It counts its work in plans, so its result never depends on the clock.
class Search {
public:
    Search(const Planner& planner, const Project& project, const Plan& plan, const Exposure& exposure,
           const std::vector<int>& pools, int budget, const Control& control);

    /// The project as it stands.
    const Evaluation& start() const { return m_start; }
    int plans() const { return m_plans; }

    /// The cheapest sound trial found within `budget` plans; `from` when none is cheaper.
    /// With `opening`, every recipe tried opens that risk.
    Evaluation improve(const Evaluation& from, Risks allowed, double budget, Risks opening = {});
    /// Takes back each part that saves next to nothing.
    Evaluation simplify(Evaluation trial, Risks allowed);
    /// Null when the recipes are of no use, or the whole budget is spent.
    const Evaluation* attempt(const Recipes& recipes);
    /// The cheapest sound trial so far that does one thing to one pool.
    const Evaluation* bestSingleChange(Risks allowed) const;

    /// Makes the edits, and returns them in words.
    std::vector<std::string> apply(const Recipes& recipes, whatif::Draft& draft);

private:
    Evaluation improvePool(const Evaluation& from, std::size_t pool, Risks allowed, double budget, Risks opening);
    /// Plans those that are new, on all cores, until `m_spent` reaches `limit`.
    std::vector<const Evaluation*> attemptAll(const std::vector<Recipes>& candidates, double limit);
    std::optional<std::string> fingerprint(const Recipes& recipes);
    Evaluation judge(const Recipes& recipes, const Project& project, const Control& control) const;

    const Planner& m_planner;
    const Project& m_project;
    const PlanOptions m_options;
    const Exposure& m_exposure;
    const int m_budget;
    const Control& m_control;
    const std::vector<std::int64_t> m_pending;
    const std::size_t m_pendingDaemons;
    const Safeguard m_safeguard;
    std::deque<PoolMenu> m_menus;
    std::vector<double> m_shares; ///< Of the budget, for each menu.
    Evaluation m_start;
    std::map<std::pair<std::size_t, Recipe>, std::optional<int>> m_prints;
    std::map<std::string, int> m_printNumbers;
    std::map<std::string, Evaluation> m_tried; ///< By fingerprint.
    double m_spent = 0;
    int m_plans = 0;
};

} // namespace cutlist::advice
