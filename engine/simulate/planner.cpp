#include "simulate/planner.h"

#include "schedule/index_cache.h"
#include "simulate/consolidation.h"
#include "simulate/outcome.h"
#include "simulate/provisioning.h"

namespace cutlist {
namespace {

using namespace schedule;
using simulate::Fleet;

std::shared_ptr<const TypeList> listOf(const std::shared_ptr<const TypeIndex>& index) {
    return {index, &index->list()};
}

} // namespace

Planner::Planner(std::shared_ptr<const Catalog> catalog)
    : m_catalog(std::move(catalog)), m_cache(std::make_unique<IndexCache>(*m_catalog)) {}

Planner::~Planner() = default;

Plan Planner::plan(const Project& project, const PlanOptions& options, const Control& control) const {
    control.throwIfCancelled();
    Fleet fleet(project, simulate::demandOf(project, options.peak), *m_catalog, *m_cache, control);
    simulate::provision(fleet, options.oneByOne, control);
    std::vector<ConsolidationStep> steps;
    if (options.consolidate)
        steps = simulate::consolidate(fleet, control);
    Plan plan = simulate::planOf(fleet, control);
    plan.options = options;
    plan.steps = std::move(steps);
    return plan;
}

std::shared_ptr<const TypeList> Planner::types(const Scenario& scenario, const NodeClass& nodeClass) const {
    return listOf(m_cache->forNodeClass(scenario, nodeClass));
}

std::shared_ptr<const TypeList> Planner::types(const Project& project, const NodePool& pool) const {
    return listOf(m_cache->forPool(project, pool).index);
}

} // namespace cutlist
