#pragma once

#include "catalog/type_list.h"
#include "model/edit.h"
#include "model/node_pool.h"

namespace cutlist {

enum class TypeChoice : std::uint8_t {
    Also, ///< The pool keeps what it had.
    Only, ///< The pool lists these types by name, and launches no other.
};

/// Edits that let the pool launch these types. Each requirement that keeps one out is loosened just enough to let it
/// in; those on zones and capacity types stay. `object` is the pool as written. Empty when there is nothing to change.
Edits allowTypes(const NodePool& pool, const Value& object, const std::vector<OfferedType>& types, TypeChoice choice);

} // namespace cutlist
