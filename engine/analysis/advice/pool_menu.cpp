#include "analysis/advice/pool_menu.h"

#include "analysis/advice/tailoring.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace cutlist::advice {
namespace {

constexpr int heaviestWeight = 100;
constexpr std::size_t longestPoolName = 63;
/// A size is worth a trial when this many families come in it.
constexpr std::ptrdiff_t commonSize = 3;

/// The distinct sizes among the pool's types, ascending. Of many, only those that are common.
std::vector<std::int64_t> sizesOf(const CandidateTypes& candidates, std::int64_t CandidateType::*size) {
    std::map<std::int64_t, std::ptrdiff_t> counts;
    for (const CandidateType& type : candidates.types())
        if (type.inPool && type.*size > 0 && type.estimate < std::numeric_limits<double>::infinity())
            ++counts[type.*size];
    std::vector<std::int64_t> sizes;
    for (const auto& [amount, count] : counts)
        if (counts.size() <= 8 || count >= commonSize)
            sizes.push_back(amount);
    return sizes;
}

bool namesPool(const PodSpec& pod) {
    const auto has = [](const Term& term) { return std::ranges::count(term, label::nodePool, &Requirement::key) > 0; };
    return has(pod.nodeSelector) || std::ranges::any_of(pod.requiredTerms, has);
}

} // namespace

PoolMenu::PoolMenu(const Planner& planner, const Project& project, const Plan& plan, int pool)
    : m_project(project), m_index(pool), m_pool(project.pools[pool]), m_offers(planner, project, m_pool),
      m_use(useOf(plan, m_pool, m_offers.daemonOverhead())) {
    // A DaemonSet that picks its nodes by the pool's name would not follow pods into a copy.
    m_canSplit = m_pool.name.size() + 8 <= longestPoolName &&
                 std::ranges::none_of(project.daemonSets, [](const DaemonSet& each) { return namesPool(*each.spec); });
}

const CandidateTypes& PoolMenu::candidatesFor(Risks opened) {
    return m_candidates.try_emplace(opened, m_offers, m_pool, m_use, opened).first->second;
}

std::vector<TypeLimits> PoolMenu::sizeLimits(const TypeLimits& limits, const CandidateTypes& candidates) const {
    std::vector<TypeLimits> choices;
    const auto vary = [&](std::int64_t TypeLimits::*bound, std::int64_t size) {
        choices.emplace_back(limits).*bound = size;
    };
    const std::vector<std::int64_t> gpus = sizesOf(candidates, &CandidateType::gpus);
    const std::vector<std::int64_t> vcpus = sizesOf(candidates, &CandidateType::vcpus);
    for (const std::int64_t size : gpus)
        vary(&TypeLimits::mostGpus, size);
    for (const std::int64_t size : vcpus)
        vary(&TypeLimits::mostVcpus, size);
    for (const std::int64_t size : sizesOf(candidates, &CandidateType::memoryMib))
        if (std::has_single_bit(static_cast<std::uint64_t>(size)))
            vary(&TypeLimits::mostMemoryMib, size);
    // A floor pays only where small nodes bear much overhead, or cost more for each GPU.
    for (std::size_t index = 1; index < std::min<std::size_t>(vcpus.size(), 4); ++index)
        vary(&TypeLimits::leastVcpus, vcpus[index]);
    for (std::size_t index = 1; index < gpus.size(); ++index)
        vary(&TypeLimits::leastGpus, gpus[index]);
    return choices;
}

std::vector<TypeLimits> PoolMenu::frontLimits(const TypeLimits& limits, const CandidateTypes& candidates) const {
    std::vector<TypeLimits> choices;
    for (const std::int64_t gpus : sizesOf(candidates, &CandidateType::gpus))
        choices.push_back({.mostGpus = gpus, .families = limits.families});
    if (m_use.ordinary)
        for (const char* category : {"c", "m"})
            for (const std::int64_t vcpus : {4, 8, 16})
                choices.push_back({.mostVcpus = vcpus, .families = 1, .category = category});
    return choices;
}

std::vector<Recipe> PoolMenu::neighbours(const Recipe& recipe, Risks allowed) {
    std::vector<Recipe> near;
    for (const Risk risk : allowed.list())
        near.emplace_back(recipe).opened = recipe.opened.with(risk);
    for (const auto& [families, category] :
         {std::pair{1, ""}, {1, "c"}, {1, "m"}, {1, "r"}, {2, ""}, {3, ""}, {6, ""}, {2, "c"}, {0, ""}}) {
        TypeLimits& limits = near.emplace_back(recipe).limits;
        limits.families = families;
        limits.category = category;
    }
    const CandidateTypes& candidates = candidatesFor(recipe.opened);
    for (const TypeLimits& limits : sizeLimits(recipe.limits, candidates))
        near.emplace_back(recipe).limits = limits;
    if (m_canSplit)
        for (const TypeLimits& limits : frontLimits(recipe.limits, candidates))
            near.emplace_back(recipe).front = limits;
    return near;
}

std::optional<std::string> PoolMenu::fingerprint(const Recipe& recipe) {
    const CandidateTypes& candidates = candidatesFor(recipe.opened);
    const Selection own = candidates.select(recipe.limits, recipe.pinned && recipe != Recipe());
    const Selection front = recipe.front ? candidates.select(*recipe.front, recipe.pinned) : Selection();
    if (own.empty() || (recipe.front && (front.empty() || front == own)))
        return std::nullopt;
    const auto holds = [](const Selection& types, const Resources& shape) {
        return std::ranges::any_of(types,
                                   [&](const CandidateType* each) { return shape.fitsIn(each->type->allocatable); });
    };
    for (const Resources& shape : m_use.shapes)
        if (!holds(own, shape) && !holds(front, shape))
            return std::nullopt;
    std::string print;
    for (const Selection* types : {&own, &front}) {
        for (const CandidateType* type : *types)
            print.append(type->type->name).append(type->spot ? "+" : " ");
        print += '|';
    }
    return print;
}

std::vector<std::string> PoolMenu::apply(const Recipe& recipe, whatif::Draft& draft) {
    if (recipe == Recipe())
        return {};
    std::vector<std::string> changes;
    const Tailoring tailoring = tailor(m_pool.requirements, candidatesFor(recipe.opened), recipe.limits, recipe);
    for (const auto& [key, requirements] : tailoring.requirements)
        draft.setRequirements(m_index, key, requirements);
    if (!tailoring.changes.empty())
        changes.push_back(fmt::format("in pool {}, {}", m_pool.name, join(tailoring.changes, "; ")));
    if (recipe.front)
        changes.push_back(split(recipe, draft));
    return changes;
}

std::string PoolMenu::split(const Recipe& recipe, whatif::Draft& draft) {
    const Tailoring tailoring = tailor(m_pool.requirements, candidatesFor(recipe.opened), *recipe.front, recipe);
    NodePool front = m_pool;
    front.name += "-small";
    for (int number = 2; draft.project().findPool(front.name); ++number)
        front.name = fmt::format("{}-small{}", m_pool.name, number);
    for (const auto& [key, requirements] : tailoring.requirements) {
        std::erase_if(front.requirements, [name = key](const Requirement& each) { return each.key == name; });
        front.requirements.insert(front.requirements.end(), requirements.begin(), requirements.end());
    }
    // Where one more weight would pass another pool, the longer name is what puts the copy first.
    const auto isNeighbour = [&](const NodePool& other) {
        return &other != &m_pool &&
               (other.weight == m_pool.weight + 1 ||
                (other.weight == m_pool.weight && other.name > m_pool.name && other.taints == m_pool.taints));
    };
    if (m_pool.weight < heaviestWeight && std::ranges::none_of(m_project.pools, isNeighbour))
        ++front.weight;

    // The two share the limits, so that together they can spend no more than before.
    for (const auto& [name, limit] : m_pool.limits) {
        front.limits.set(name, limit / 2);
        draft.setLimit(m_index, name, limit - limit / 2);
    }
    if (m_pool.nodeLimit) {
        front.nodeLimit = *m_pool.nodeLimit / 2;
        draft.setLimit(m_index, "nodes", *m_pool.nodeLimit - *front.nodeLimit);
    }
    const bool limited = !m_pool.limits.empty() || m_pool.nodeLimit;
    std::string words =
        fmt::format("split pool {}: a copy, {}, is tried first for the pods that fit it{}; there, {}", m_pool.name,
                    front.name, limited ? ", and takes half of each limit" : "", join(tailoring.changes, "; "));
    draft.addPool(std::move(front));
    return words;
}

std::vector<Recipe> simplerThan(const Recipe& recipe) {
    std::vector<Recipe> simpler{Recipe()};
    simpler.emplace_back(recipe).front.reset();
    for (const Risk risk : recipe.opened.list())
        simpler.emplace_back(recipe).opened = recipe.opened.without(risk);
    for (const int families : {0, 6, 3}) {
        if (recipe.limits.families > 0 && (families == 0 || families > recipe.limits.families)) {
            TypeLimits& limits = simpler.emplace_back(recipe).limits;
            limits.families = families;
            if (families == 0)
                limits.category.clear();
        }
    }
    for (const auto bound : {&TypeLimits::leastGpus, &TypeLimits::leastVcpus, &TypeLimits::mostMemoryMib,
                             &TypeLimits::mostVcpus, &TypeLimits::mostGpus})
        simpler.emplace_back(recipe).limits.*bound = 0;
    if (recipe != Recipe() && recipe.limits.families == 0)
        simpler.emplace_back(recipe).pinned = false;
    std::erase(simpler, recipe);
    return simpler;
}

} // namespace cutlist::advice
