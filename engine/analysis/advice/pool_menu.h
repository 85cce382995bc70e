#pragma once

#include "analysis/advice/candidate_types.h"
#include "analysis/whatif/draft.h"

namespace cutlist::advice {

/// The recipes worth trying on one pool, and the edits that each stands for.
class PoolMenu {
public:
    PoolMenu(const Planner& planner, const Project& project, const Plan& plan, int pool);

    const NodePool& pool() const { return m_pool; }

    /// Those that differ from `recipe` in one respect, the most promising kinds first. They may open `allowed`.
    std::vector<Recipe> neighbours(const Recipe& recipe, Risks allowed);
    /// Equal for recipes that leave the same types. Empty for one that leaves too few, or none for some pod.
    std::optional<std::string> fingerprint(const Recipe& recipe);
    /// Makes the edits of a recipe that has a fingerprint, and returns them in words.
    std::vector<std::string> apply(const Recipe& recipe, whatif::Draft& draft);

private:
    const CandidateTypes& candidatesFor(Risks opened);
    std::vector<TypeLimits> sizeLimits(const TypeLimits& limits, const CandidateTypes& candidates) const;
    std::vector<TypeLimits> frontLimits(const TypeLimits& limits, const CandidateTypes& candidates) const;
    std::string split(const Recipe& recipe, whatif::Draft& draft);

    const Project& m_project;
    const int m_index;
    const NodePool& m_pool;
    whatif::Offers m_offers;
    PoolUse m_use;
    bool m_canSplit = false;
    std::map<Risks, CandidateTypes> m_candidates;
};

/// Those that do one thing less than `recipe`.
std::vector<Recipe> simplerThan(const Recipe& recipe);

} // namespace cutlist::advice
