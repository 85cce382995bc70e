#pragma once

#include "remote/cluster/gpu_terms.h"

// What an API server's object says about who set what, and how two of them differ.
namespace cutlist {

struct FieldChange {
    std::string field;
    Value before; ///< Null when the field is added.
    Value after;  ///< Null when it is removed.
};

/// A field, and the other managers that own it.
struct OwnedField {
    std::string field;
    std::string manager;
};

/// Requirements and taints are matched by their key; other lists are compared whole. A value that planning does not
/// read is hidden.
std::vector<FieldChange> changedFields(Value before, Value after);

/// The part of a live object that we write and compare: a pool or node class without its server fields, or a
/// workload's GPU terms. Null for null.
Value managedPart(const Value& object);

/// Fields of `result` that `wanted` leaves out, but that stay because another manager owns them.
std::vector<OwnedField> stayingFields(const Value& wanted, const Value& result);

/// "Argo CD (application platform)"; empty when no deployment tool claims the object.
std::string deployerOf(const Value& live);

} // namespace cutlist
