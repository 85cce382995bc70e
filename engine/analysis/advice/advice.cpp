#include "analysis/advice/advice.h"

#include "analysis/advice/lower_bound.h"
#include "analysis/advice/search.h"
#include "analysis/reasons/reasons.h"
#include "analysis/whatif/replay.h"
#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cutlist {
namespace {

using advice::Evaluation;
using advice::Risks;

// In plans. The rest of the whole goes to simplifying what was found.
constexpr int wholeBudget = 240;
constexpr int mainBudget = 160;
constexpr int budgetPerRisk = 10;

/// A smaller share of the bill is within what a price change does.
constexpr double leastSavingShare = 0.005;

/// The pools that have nodes and can be edited. `notes` gets the others that have nodes.
std::vector<int> poolsToEdit(const Project& project, const Plan& plan, std::vector<std::string>& notes) {
    std::vector<int> pools;
    for (int index = 0; index < std::ssize(project.pools); ++index) {
        const NodePool& pool = project.pools[index];
        if (std::ranges::count(plan.nodes, pool.name, &PlannedNode::nodePool) == 0)
            continue;
        if (pool.replicas)
            notes.push_back(fmt::format("Pool {} is static, and was left alone.", pool.name));
        else if (whatif::Draft::isPlatforms(pool))
            notes.push_back(fmt::format("Pool {} is built into EKS Auto Mode, which lets nobody edit it. For advice, "
                                        "write a NodePool of your own.",
                                        pool.name));
        else if (pool.origin.id.kind == "Provisioner")
            notes.push_back(fmt::format(
                "{} is a Provisioner. For advice on it, export the project as YAML and use that.", pool.name));
        else if (!whatif::Draft::canEdit(pool))
            notes.push_back(
                fmt::format("Pool {} is made by a GPU list. For advice on it, export the project as YAML and use that.",
                            pool.name));
        else
            pools.push_back(index);
    }
    return pools;
}

struct Breadth {
    int types = 0;
    int zones = 0;
};

Breadth breadthOf(const Planner& planner, const Project& project, const NodePool* pool) {
    if (!pool)
        return {};
    const whatif::Offers offers(planner, project, *pool);
    const RequirementSet own(pool->allRequirements());
    const whatif::Offers::Markets markets = offers.marketsFor(own);
    Breadth breadth;
    std::set<std::string_view> zones;
    for (const OfferedType& type : offers.types()) {
        if (whatif::mismatch(type, own) || !offers.preferred(type, markets))
            continue;
        ++breadth.types;
        for (const Offering& offering : type.offerings)
            if (markets[offering.market] && !offers.isSoldOut(type, offering))
                zones.insert(offers.marketOf(offering).zone);
    }
    breadth.zones = static_cast<int>(zones.size());
    return breadth;
}

class Adviser {
public:
    Adviser(const Planner& planner, const Project& project, const Plan& plan, Risks accepted, const Control& control)
        : m_planner(planner), m_project(project), m_plan(plan), m_accepted(accepted), m_control(control),
          m_exposure(project, plan), m_search(planner, project, plan, m_exposure,
                                              poolsToEdit(project, plan, m_advice.notes), wholeBudget, control) {}

    Advice run() {
        m_advice.now = m_search.start().headline;
        const bool anyAccepted = m_accepted != Risks();
        Evaluation best = m_search.improve(m_search.start(), m_accepted, anyAccepted ? mainBudget / 2 : mainBudget);
        if (anyAccepted)
            best = improveWith(best, m_accepted, mainBudget / 2);
        best = m_search.simplify(std::move(best), m_accepted);
        offer(m_advice.suggestions, best, m_advice.now.perMonth);
        offerParts(best);
        for (const Risk risk : allRisks())
            if (!m_accepted.has(risk))
                offerRisk(best, risk);
        for (std::vector<Suggestion>* list : {&m_advice.suggestions, &m_advice.risky})
            std::ranges::stable_sort(*list, std::greater(), &Suggestion::savingPerMonth);

        m_advice.lowerBound = advice::lowerBound(m_planner, m_project, m_plan, m_exposure, m_accepted, m_control);
        if (!m_advice.lowerBound)
            m_advice.notes.emplace_back("There is no lower bound: Reserved Instances, part-time workloads or "
                                        "overcommitted nodes put this project outside what it covers.");
        if (m_project.isRunningCluster() && !m_plan.options.consolidate)
            m_advice.notes.emplace_back("Running nodes are replaced only where an edit drifts them. Consolidation may "
                                        "save some of the same with no edit; turn it on to count that first.");
        m_advice.plans = m_search.plans();
        return std::move(m_advice);
    }

private:
    /// For those who would rather change less: each pool's edits alone, and the best single edit.
    void offerParts(const Evaluation& best) {
        for (std::size_t pool = 0; pool < best.recipes.size(); ++pool) {
            advice::Recipes alone(best.recipes.size());
            alone[pool] = best.recipes[pool];
            if (const Evaluation* trial = m_search.attempt(alone); trial && trial->isSound(m_accepted))
                offer(m_advice.suggestions, {alone, trial->headline, trial->risks}, m_advice.now.perMonth);
        }
        if (const Evaluation* single = m_search.bestSingleChange(m_accepted))
            offer(m_advice.suggestions, *single, m_advice.now.perMonth);
    }

    /// Opens the risks in every pool, and goes on from the better of `best` and the project as it stands.
    Evaluation improveWith(const Evaluation& best, Risks opening, int budget) {
        const Risks allowed = m_accepted.with(opening);
        const Evaluation* from = &best;
        for (const Evaluation* base : {&best, &m_search.start()}) {
            advice::Recipes opened = base->recipes;
            for (advice::Recipe& recipe : opened)
                recipe.opened = recipe.opened.with(opening);
            const Evaluation* trial = m_search.attempt(opened);
            if (trial && trial->isSound(allowed) && trial->headline.perMonth < from->headline.perMonth)
                from = trial;
        }
        return m_search.improve(*from, allowed, budget, opening);
    }

    void offerRisk(const Evaluation& best, Risk risk) {
        Evaluation found = improveWith(best, Risks().with(risk), budgetPerRisk);
        if (!found.risks.has(risk))
            return;
        found = m_search.simplify(std::move(found), m_accepted.with(risk));
        if (found.risks.has(risk))
            offer(m_advice.risky, found, best.headline.perMonth);
    }

    void offer(std::vector<Suggestion>& list, const Evaluation& trial, double toBeat) {
        if (toBeat - trial.headline.perMonth < std::max(leastSavingShare * m_advice.now.perMonth, 0.01))
            return;
        whatif::Draft draft(m_project);
        Suggestion suggestion{.changes = m_search.apply(trial.recipes, draft), .risks = trial.risks.list()};
        for (std::string& change : suggestion.changes)
            change = capitalized(std::move(change));
        if (std::ranges::count(list, suggestion.changes, &Suggestion::changes) > 0)
            return;
        suggestion.edits = draft.edits();
        suggestion.headline = trial.headline;
        suggestion.savingPerMonth = m_advice.now.perMonth - trial.headline.perMonth;
        suggestion.savingShare = suggestion.savingPerMonth / m_advice.now.perMonth;
        suggestion.driftedNodes =
            m_project.scenario.bare
                ? 0
                : std::max<std::ptrdiff_t>(std::ssize(driftOf(draft.project())) - std::ssize(driftOf(m_project)), 0);
        std::vector<std::string> pools;
        for (const NodePool& pool : draft.project().pools) {
            const NodePool* old = m_project.findPool(pool.name);
            if (old && *old == pool)
                continue;
            const Breadth before = breadthOf(m_planner, m_project, old);
            const Breadth after = breadthOf(m_planner, draft.project(), &pool);
            suggestion.resilience.push_back({pool.name, before.types, after.types, before.zones, after.zones});
            if (old)
                pools.push_back(pool.name);
        }
        suggestion.title = titleOf(suggestion, pools);
        list.push_back(std::move(suggestion));
    }

    static std::string titleOf(const Suggestion& suggestion, const std::vector<std::string>& pools) {
        constexpr std::size_t longestTitle = 80;
        constexpr std::array moves{"to spot", "to another CPU architecture", "to burstable types",
                                   "to another GPU model"};
        const std::string& first = suggestion.changes.front();
        if (suggestion.changes.size() == 1 && first.size() <= longestTitle)
            return first;
        std::vector<std::string> risks;
        for (const Risk risk : suggestion.risks)
            risks.emplace_back(moves.at(static_cast<std::size_t>(risk)));
        if (!risks.empty())
            return "Move pods " + join(risks, " and ");
        if (pools.empty())
            return first.substr(0, first.find(':'));
        return fmt::format("Change the types of {} {}", pools.size() == 1 ? "pool" : "pools", join(pools, ", "));
    }

    const Planner& m_planner;
    const Project& m_project;
    const Plan& m_plan;
    const Risks m_accepted;
    const Control& m_control;
    Advice m_advice;
    advice::Exposure m_exposure;
    advice::Search m_search;
};

} // namespace

std::string_view toString(Risk risk) {
    constexpr std::array names{"spot", "arm64", "burstable", "other-gpu"};
    return names.at(static_cast<std::size_t>(risk));
}

std::string_view describe(Risk risk) {
    constexpr std::array warnings{"spot nodes can be taken back at two minutes' notice",
                                  "images must be built for the other CPU architecture",
                                  "burstable types are throttled, or cost more, under steady load",
                                  "another GPU model has another speed and another amount of memory"};
    return warnings.at(static_cast<std::size_t>(risk));
}

std::vector<Risk> allRisks() {
    return {Risk::Spot, Risk::Arm64, Risk::Burstable, Risk::OtherGpu};
}

const Suggestion* Advice::numbered(std::int64_t number) const {
    const std::int64_t ordinary = std::ssize(suggestions);
    if (number < 1 || number > ordinary + std::ssize(risky))
        return nullptr;
    return number <= ordinary ? &suggestions[number - 1] : &risky[number - ordinary - 1];
}

Advice advise(const Planner& planner, const Project& project, const Plan& plan, const AdviceOptions& options,
              const Control& control) {
    return Adviser(planner, project, plan, Risks(options.accepted), control).run();
}

} // namespace cutlist
