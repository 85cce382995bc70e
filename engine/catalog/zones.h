#pragma once

#include "catalog/catalog.h"
#include "model/scenario.h"

namespace cutlist {

/// The zones of a plan, by name: the Scenario's, or else those that the input shows, or else three that EKS would take.
std::vector<std::string> usedZones(const Catalog& catalog, const Scenario& scenario);

} // namespace cutlist
