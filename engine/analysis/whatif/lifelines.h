#pragma once

#include "core/control.h"
#include "model/project.h"

namespace cutlist {
class Planner;
}

namespace cutlist::whatif {

/// What can run in a project beyond the pods of its plan, so that an edit may be held to strand nothing.
/// Any number of threads may ask at a time.
class Lifelines {
public:
    Lifelines(const Planner& planner, const Project& project, const Control& control);

    /// Whether each template that could get a new node still can, whatever its replicas are now.
    bool keepsTemplates(const Project& edited, const Control& control) const;

private:
    const Planner& m_planner;
    std::vector<std::int64_t> m_pending;
    std::vector<int> m_tight; ///< Idle workloads whose one node could pass a lowered limit.
};

} // namespace cutlist::whatif
