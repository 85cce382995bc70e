#pragma once

#include "catalog/catalog.h"
#include "model/eks.h"

namespace cutlist::aws {

/// The zones that the input shows, or else three that EKS would take. By name.
std::vector<std::string> likelyZones(const Catalog& catalog, const ZoneClues& clues);

} // namespace cutlist::aws
