#pragma once

#include "model/node_pool.h"
#include "model/requirement_set.h"

namespace cutlist {

/// Karpenter compares only hashes of one version.
inline constexpr std::string_view poolHashVersion = "v3";

/// What a node launched from this pool may have under karpenter.sh/nodepool-hash (NodePool.Hash). There are several,
/// because a list or map that is written empty is hashed, and one that is left out is not.
KeySet hashesOf(const NodePool& pool);

} // namespace cutlist
