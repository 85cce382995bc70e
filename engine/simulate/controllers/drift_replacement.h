#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Karpenter's drift method (disruption/drift.go): one node at a time, whatever its replacement costs.
class DriftReplacement {
public:
    /// For a fleet that has only its running nodes.
    DriftReplacement(Fleet& fleet, const Control& control);

    bool hasNodes() const { return !m_nodes.empty(); }
    /// Replaces each drifted node that can go now. Returns whether any could.
    bool act();
    /// Nodes that stay are a finding.
    std::vector<DriftedNode> finish();

private:
    bool terminatesFirst() const;
    std::string whyPodsStay(Id node);

    Fleet& m_fleet;
    const Control& m_control;
    std::vector<DriftedNode> m_drift;
    std::vector<Id> m_nodes; ///< One for each of `m_drift`.
};

} // namespace cutlist::simulate
