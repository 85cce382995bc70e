#pragma once

#include "simulate/fleet.h"

#include <memory>

namespace cutlist::simulate {

/// Lets Karpenter and Kubernetes' controllers act on a fleet, in turn, until none has anything left to do.
/// For a bare project there is only Karpenter's provisioning and, if asked for, its consolidation.
class Controllers {
public:
    /// `demand` is what the fleet was made from.
    Controllers(Fleet& fleet, const std::vector<PodRun>& demand, const PlanOptions& options, const Control& control);
    ~Controllers();

    /// Stops short at a consolidation step that removes the node named `lastNode`.
    void comeToRest(std::string_view lastNode = {});
    /// The same, by the steps of an earlier plan of the same project, which spares the search. It gives no Blockers.
    void comeToRestBy(const std::vector<ConsolidationStep>& steps);
    /// Places the pods that have lost their nodes since, without consolidating again.
    void recover();
    /// Adds the scheduled pods. The fleet is spent afterwards.
    Plan finish();

private:
    struct Others;

    void start();
    bool settle();

    Fleet& m_fleet;
    PlanOptions m_options;
    const Control& m_control;
    std::unique_ptr<Others> m_others; ///< Null for a bare project.
    std::vector<ConsolidationStep> m_steps;
};

} // namespace cutlist::simulate
