#include "simulate/planner.h"

#include "schedule/index_cache.h"
#include "simulate/controllers/controllers.h"
#include "simulate/loss.h"

namespace cutlist {
namespace {

using namespace schedule;
using simulate::Fleet;

std::shared_ptr<const TypeList> listOf(const std::shared_ptr<const TypeIndex>& index) {
    return {index, &index->listWithDisks()};
}

Plan planToRest(const Project& project, const PlanOptions& options, const Unavailable* lost, const Catalog& catalog,
                IndexCache& indexes, const Control& control) {
    control.throwIfCancelled();
    const std::vector<simulate::PodRun> demand = simulate::demandOf(project, options.peak);
    Fleet fleet(project, demand, catalog, indexes, control);
    simulate::Controllers controllers(fleet, demand, options, control);
    controllers.comeToRest();
    if (lost) {
        simulate::lose(fleet, *lost);
        controllers.recover();
    }
    return controllers.finish();
}

} // namespace

Planner::Planner(std::shared_ptr<const Catalog> catalog)
    : m_catalog(std::move(catalog)), m_cache(std::make_unique<IndexCache>(*m_catalog)) {}

Planner::~Planner() = default;

Plan Planner::plan(const Project& project, const PlanOptions& options, const Control& control) const {
    return planToRest(project, options, nullptr, *m_catalog, *m_cache, control);
}

Plan Planner::planAfterLoss(const Project& project, const PlanOptions& options, const Unavailable& lost,
                            const Control& control) const {
    return planToRest(project, options, &lost, *m_catalog, *m_cache, control);
}

std::shared_ptr<const TypeList> Planner::types(const Scenario& scenario, const NodeClass& nodeClass) const {
    return listOf(m_cache->forNodeClass(scenario, nodeClass));
}

std::shared_ptr<const TypeList> Planner::types(const Project& project, const NodePool& pool) const {
    return listOf(m_cache->forPool(project, pool).index);
}

std::shared_ptr<const TypeList> Planner::typesWithDefaultDisks(const Project& project, const NodePool& pool) const {
    const std::shared_ptr<const TypeIndex> index = m_cache->forPool(project, pool).index;
    return {index, &index->list()};
}

} // namespace cutlist
