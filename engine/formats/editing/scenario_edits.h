#pragma once

#include "formats/editing/editing.h"
#include "model/scenario.h"

namespace cutlist {

/// The project's Scenario, and the edits that add one for `region` if it has none.
std::pair<ObjectId, Edits> ensureScenario(const std::vector<ObjectEntry>& objects, const std::string& region);
/// Adds a variant that is named after its region, and a Scenario to hold it if the project has none.
Edits addRegionVariant(const std::vector<ObjectEntry>& objects, const Scenario& scenario, const std::string& region);
/// An empty version leaves it to the input.
Edits stateKarpenterVersion(const std::vector<ObjectEntry>& objects, const Scenario& scenario,
                            const std::string& version);
/// Removes what holds in one region only, for a change of region. The paths start at the Scenario's `spec`.
Edits leaveRegion(const Value& spec);

} // namespace cutlist
