#pragma once

#include "core/value.h"

// What may be passed on of an object. planned_fields.inc is the list; all else is taken to hold a secret.
namespace cutlist {

/// Leaves only what planning reads. A pool or node class keeps its whole spec, which is hashed and applied.
void redact(Value& object);

/// Whether the object has any field off the list, such as userData or an environment.
bool mayHoldSecret(const Value& object);

/// For showing two states of an object, of which either may be null. Each value off the list becomes "(hidden)",
/// or "(hidden, changed)" in `after` where the two differ.
void hideUnlisted(Value& before, Value& after);

/// Where the keys and plain values that are on the list stand in the object's text.
std::vector<Span> listedSpans(const Value& object);

} // namespace cutlist
