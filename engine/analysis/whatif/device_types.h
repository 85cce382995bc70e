#pragma once

#include "catalog/type_list.h"
#include "core/bit_set.h"
#include "model/device_claim.h"
#include "model/project.h"

namespace cutlist::whatif {

/// Of a pool's types, those that Karpenter would launch for one pod with these claims.
BitSet typesWithDevices(const Project& project, const NodePool& pool, const std::vector<OfferedType>& types,
                        const PodDevices& pod);

} // namespace cutlist::whatif
