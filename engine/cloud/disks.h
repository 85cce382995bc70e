#pragma once

#include "catalog/type_list.h"

// The sizes of a node class's volumes decide each type's ephemeral storage, and nothing else about it.
namespace cutlist {

/// Ephemeral storage, for each type of the catalog.
struct Disks {
    std::vector<std::int64_t> capacity;
    std::vector<std::int64_t> allocatable;
};

/// What listTypes would give, in a hundredth of its time.
Disks listDisks(const Catalog& catalog, const NodeClass& nodeClass);
NodeClass withDefaultDisks(NodeClass nodeClass);

} // namespace cutlist
