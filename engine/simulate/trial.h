#pragma once

#include "simulate/fleet.h"

namespace cutlist::simulate {

/// Whether the fleet could do without some nodes, and how.
struct Trial {
    std::vector<Id> nodes;
    Blocker blocker; ///< Why it failed.
    schedule::RoundResult round;
    Purchase replacement; ///< For the round's one claim, if it has one.
    Shortlist types;      ///< Those that the replacement may be.
    double saving = 0;    ///< As Balanced reckons it; 0 under any other policy.

    bool succeeded() const { return blocker.reason == Blocker::Reason::None; }
};

/// Where the nodes' pods and the waiting ones would go. Leaves the fleet as it was.
schedule::RoundResult roundWithout(Fleet& fleet, const std::vector<Id>& nodes, std::size_t mostClaims,
                                   const Control& control);
/// Judges that round as consolidation does.
Trial tryWithout(Fleet& fleet, std::vector<Id> nodes, const Control& control);
/// The fleet must not have changed since the trial. The pods of nodes that go as empty join `waiting`.
ConsolidationStep carryOut(Fleet& fleet, Trial trial, ConsolidationStep::Method method);

} // namespace cutlist::simulate
