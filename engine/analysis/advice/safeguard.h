#pragma once

#include "analysis/advice/exposure.h"
#include "analysis/whatif/lifelines.h"

#include <optional>

namespace cutlist::advice {

/// How far each DaemonSet reaches among the nodes of Karpenter's pools.
class DaemonReach {
public:
    DaemonReach(const Project& project, const Plan& plan);

    /// Whether each that ran somewhere still does, and still runs beside each workload that it was always beside.
    bool isKeptBy(const DaemonReach& later) const;

private:
    std::vector<bool> m_somewhere;
    std::vector<std::vector<bool>> m_beside; ///< By workload, then DaemonSet; empty for a workload with no node.
};

/// Holds edits of pools to what the plan does not show: workloads that are idle now, the peak, and DaemonSets.
/// Any number of threads may ask at a time.
class Safeguard {
public:
    Safeguard(const Planner& planner, const Project& project, const Plan& plan, const Control& control);

    /// Empty when the edit strands something. Otherwise the risks that it brings to pods that are yet to come.
    std::optional<Risks> check(const Project& edited, const Plan& plan, const Control& control) const;

private:
    /// Every autoscaler at its maximum, and every idle workload started.
    struct Busiest {
        Project project;
        std::vector<std::int64_t> pending;
        Exposure exposure;
        DaemonReach daemons;
    };

    const Planner& m_planner;
    DaemonReach m_daemons;
    std::optional<whatif::Lifelines> m_lifelines; ///< Empty when the plan itself launches a node for every template.
    std::optional<Busiest> m_busiest;
};

} // namespace cutlist::advice
