#pragma once

#include "core/control.h"
#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

struct Catalog;
struct TypeList;

namespace schedule {
class IndexCache;
}

/// Plans projects against one region's catalog. It remembers what it derived from the catalog and from node classes,
/// so keep it between plans. Any number of threads may use one at a time.
class Planner {
public:
    explicit Planner(std::shared_ptr<const Catalog> catalog);
    ~Planner();

    /// Where the cluster comes to rest. The same input gives the same plan. Throws Cancelled, and InputError past
    /// maxPods.
    Plan plan(const Project& project, const PlanOptions& options = {}, const Control& control = {}) const;
    /// The same, cut short after the consolidation step that removes that node. If none does, it is the whole plan.
    Plan planUntilRemoved(const Project& project, const PlanOptions& options, std::string_view node,
                          const Control& control = {}) const;
    /// The fleet of `atRest`, a plan of this project, after it loses the nodes that `lost` hits, with those offerings
    /// sold out. The others stay, and have no Blockers.
    Plan planAfterLoss(const Project& project, const Plan& atRest, const Unavailable& lost,
                       const Control& control = {}) const;

    /// The types as a node class sees them.
    std::shared_ptr<const TypeList> types(const Scenario& scenario, const NodeClass& nodeClass) const;
    /// The types as a pool sees them: through its node class, with NodeOverlays' prices and capacity.
    /// They are not filtered by the pool's requirements.
    std::shared_ptr<const TypeList> types(const Project& project, const NodePool& pool) const;
    /// The same but for ephemeral storage. Node classes that differ only in their disks share it, so it costs far less.
    std::shared_ptr<const TypeList> typesWithDefaultDisks(const Project& project, const NodePool& pool) const;

    const Catalog& catalog() const { return *m_catalog; }
    /// For a fleet that outlasts a plan, as a replay's does.
    schedule::IndexCache& indexes() const { return *m_cache; }

private:
    std::shared_ptr<const Catalog> m_catalog;
    std::unique_ptr<schedule::IndexCache> m_cache;
};

} // namespace cutlist
