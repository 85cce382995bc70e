#pragma once

#include "simulate/controllers/preemption.h"

namespace cutlist::simulate {

/// The pods that DaemonSets have yet to start on running nodes. Karpenter keeps room for them, but makes none.
class MissingDaemons {
public:
    explicit MissingDaemons(Fleet& fleet);

    /// Lets those that do not fit evict pods of lower priority.
    void preempt(Preemptor& preemptor);
    /// Those that still do not fit. Each DaemonSet among them is a finding.
    std::vector<PendingDaemon> finish();

private:
    /// Calls `refused(daemonSet, node, fits)` for each that does not fit. That returns whether it has made room.
    template <typename Refused>
    void admit(Refused refused);

    Fleet& m_fleet;
    std::map<Id, std::vector<std::size_t>> m_byNode; ///< Into Project::daemonSets, by falling priority.
};

} // namespace cutlist::simulate
