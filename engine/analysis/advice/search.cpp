#include "analysis/advice/search.h"

#include "analysis/whatif/replay.h"
#include "core/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutlist::advice {
namespace {

/// A part of a suggestion must save this share of the bill to earn its place.
constexpr double leastUsefulShare = 0.003;
/// Fixed, so that the search takes the same course on any number of cores.
constexpr std::size_t batchSize = 8;

/// How long a plan takes, roughly, in pods placed. Smaller nodes mean more of them, and slower plans.
double effortOf(const Headline& headline) {
    constexpr double setUp = 2000;
    constexpr double perNode = 20;
    return setUp + static_cast<double>(headline.placedPods + headline.pendingPods) +
           perNode * static_cast<double>(headline.nodes);
}

std::size_t pendingDaemonPods(const Plan& plan) {
    std::size_t pods = 0;
    for (const PendingDaemon& pending : plan.pendingDaemons)
        pods += pending.nodes.size();
    return pods;
}

bool isCheaper(const Evaluation* first, const Evaluation* second) {
    return first->headline.perMonth < second->headline.perMonth - 0.005;
}

int countChanges(const Recipe& recipe) {
    const TypeLimits& limits = recipe.limits;
    const std::int64_t parts[] = {limits.mostVcpus,
                                  limits.leastVcpus,
                                  limits.mostMemoryMib,
                                  limits.mostGpus,
                                  limits.leastGpus,
                                  limits.families,
                                  std::ssize(recipe.opened.list())};
    return static_cast<int>(std::ranges::count_if(parts, [](std::int64_t part) { return part != 0; })) +
           (recipe.front ? 2 : 0);
}

} // namespace

Search::Search(const Planner& planner, const Project& project, const Plan& plan, const Exposure& exposure,
               const std::vector<int>& pools, int budget, const Control& control)
    : m_planner(planner), m_project(project), m_options(plan.options), m_exposure(exposure), m_budget(budget),
      m_control(control), m_pending(whatif::pendingByWorkload(project, plan)),
      m_pendingDaemons(pendingDaemonPods(plan)),
      m_safeguard(planner, project, plan, control), m_start{Recipes(pools.size()),
                                                            whatif::headlineOf(planner, project, plan)} {
    for (const int pool : pools) {
        control.throwIfCancelled();
        m_menus.emplace_back(planner, project, plan, pool);
        double perHour = 0;
        for (const PlannedNode& node : plan.nodes)
            perHour += node.nodePool == project.pools[pool].name ? node.listPrice : 0;
        // A pool can save in step with its cost, but each further trial finds less. The square root lies between an
        // even split and one by cost: a pool that costs a hundredth of another gets a tenth of its trials, not none.
        m_shares.push_back(std::sqrt(perHour) + 1e-9);
    }
    m_tried.emplace(fingerprint(m_start.recipes).value(), m_start);
}

std::optional<std::string> Search::fingerprint(const Recipes& recipes) {
    std::string print;
    for (std::size_t pool = 0; pool < recipes.size(); ++pool) {
        const auto [entry, isNew] = m_prints.try_emplace({pool, recipes[pool]});
        if (isNew) {
            std::optional<std::string> types = m_menus[pool].fingerprint(recipes[pool]);
            if (types || recipes[pool] == Recipe())
                entry->second = m_printNumbers.try_emplace(types.value_or(""), m_printNumbers.size()).first->second;
        }
        if (!entry->second)
            return std::nullopt;
        print += std::to_string(*entry->second) + ',';
    }
    return print;
}

std::vector<std::string> Search::apply(const Recipes& recipes, whatif::Draft& draft) {
    std::vector<std::string> changes;
    for (std::size_t pool = 0; pool < recipes.size(); ++pool)
        std::ranges::move(m_menus[pool].apply(recipes[pool], draft), std::back_inserter(changes));
    return changes;
}

Evaluation Search::judge(const Recipes& recipes, const Project& project, const Control& control) const {
    const whatif::Replay result = whatif::replay(m_planner, project, m_options, control);
    Evaluation trial{recipes, result.headline, m_exposure.risksOf(result.plan),
                     std::ranges::equal(whatif::pendingByWorkload(project, result.plan), m_pending, std::less_equal())};
    trial.placesAll = trial.placesAll && pendingDaemonPods(result.plan) <= m_pendingDaemons;
    // One that saves nothing is never offered, so it is spared the further plans.
    if (trial.placesAll && trial.headline.perMonth < m_start.headline.perMonth) {
        const std::optional<Risks> later = m_safeguard.check(project, result.plan, control);
        trial.placesAll = later.has_value();
        trial.risks = trial.risks.with(later.value_or(Risks()));
    }
    return trial;
}

std::vector<const Evaluation*> Search::attemptAll(const std::vector<Recipes>& candidates, double limit) {
    struct Job {
        const Recipes* recipes;
        std::vector<NodePool> pools;
        Evaluation* result;
    };
    limit = std::min<double>(limit, m_budget);
    std::vector<const Evaluation*> trials;
    for (auto next = candidates.begin(); next != candidates.end();) {
        std::vector<Job> jobs;
        for (; next != candidates.end() && jobs.size() < batchSize; ++next) {
            const std::optional<std::string> print = fingerprint(*next);
            if (!print || (!m_tried.contains(*print) && m_spent + static_cast<double>(jobs.size() + 1) > limit))
                continue;
            const auto [entry, isNew] = m_tried.try_emplace(*print);
            trials.push_back(&entry->second);
            if (!isNew)
                continue;
            whatif::Draft draft(Project{.pools = m_project.pools});
            apply(*next, draft);
            jobs.push_back({&*next, draft.takeProject().pools, &entry->second});
        }
        m_control.report("Trying edits", std::min<std::int64_t>(std::llround(m_spent), m_budget), m_budget);
        forEachInParallel(jobs.size(), "", m_control.quiet(), [&](std::size_t index, const Control& quiet) {
            Project project = m_project;
            project.pools = std::move(jobs[index].pools);
            *jobs[index].result = judge(*jobs[index].recipes, project, quiet);
        });
        for (const Job& job : jobs)
            m_spent += std::max(1.0, effortOf(job.result->headline) / effortOf(m_start.headline));
        m_plans += static_cast<int>(jobs.size());
    }
    return trials;
}

const Evaluation* Search::attempt(const Recipes& recipes) {
    const std::vector<const Evaluation*> trials = attemptAll({recipes}, m_budget);
    return trials.empty() ? nullptr : trials.front();
}

Evaluation Search::improvePool(const Evaluation& from, std::size_t pool, Risks allowed, double budget, Risks opening) {
    const double limit = m_spent + budget;
    const Evaluation* best = &from;
    std::vector<const Evaluation*> frontier{&from};
    std::set<const Evaluation*> seen;
    while (!frontier.empty() && m_spent + 1 <= std::min<double>(limit, m_budget)) {
        const auto cheapest = std::ranges::min_element(frontier, isCheaper);
        Recipe recipe = (*cheapest)->recipes[pool];
        recipe.opened = recipe.opened.with(opening);
        frontier.erase(cheapest);

        std::vector<Recipes> candidates;
        for (Recipe& near : m_menus[pool].neighbours(recipe, allowed))
            candidates.emplace_back(from.recipes)[pool] = std::move(near);
        for (const Evaluation* trial : attemptAll(candidates, limit)) {
            if (!trial->isSound(allowed) || !seen.insert(trial).second)
                continue;
            frontier.push_back(trial);
            best = std::min(best, trial, isCheaper);
        }
    }
    return *best;
}

Evaluation Search::improve(const Evaluation& from, Risks allowed, double budget, Risks opening) {
    std::vector<std::size_t> order(m_menus.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t pool) { return m_shares[pool]; });
    const double limit = m_spent + budget;
    double sharesLeft = std::accumulate(m_shares.begin(), m_shares.end(), 0.0);
    Evaluation best = from;
    for (const std::size_t pool : order) {
        best = improvePool(best, pool, allowed, (limit - m_spent) * m_shares[pool] / sharesLeft, opening);
        sharesLeft -= m_shares[pool];
    }
    return best;
}

Evaluation Search::simplify(Evaluation trial, Risks allowed) {
    const double most = trial.headline.perMonth + leastUsefulShare * m_start.headline.perMonth;
    for (std::size_t pool = 0; pool < trial.recipes.size(); ++pool) {
        for (bool again = true; again;) {
            again = false;
            for (Recipe& simpler : simplerThan(trial.recipes[pool])) {
                Recipes recipes = trial.recipes;
                recipes[pool] = std::move(simpler);
                const Evaluation* result = attempt(recipes);
                if (!result || !result->isSound(allowed) || result->headline.perMonth > most)
                    continue;
                trial = {std::move(recipes), result->headline, result->risks};
                again = true;
                break;
            }
        }
    }
    return trial;
}

const Evaluation* Search::bestSingleChange(Risks allowed) const {
    const Evaluation* best = nullptr;
    for (const auto& [print, trial] : m_tried) {
        int changes = 0;
        for (const Recipe& recipe : trial.recipes)
            changes += countChanges(recipe);
        if (changes == 1 && trial.isSound(allowed) && (!best || isCheaper(&trial, best)))
            best = &trial;
    }
    return best;
}

} // namespace cutlist::advice
