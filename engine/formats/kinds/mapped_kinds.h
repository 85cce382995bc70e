#pragma once

#include "formats/reading/reading.h"

// The Scenario's `spec.kinds`, which says where a kind without a reader keeps its pods.
namespace cutlist {

void readKindMappings(const Field& kinds, Reading& reading);
bool isMappedKind(const ObjectId& id, Reading& reading);
/// The reader of every kind that is mapped.
void readMappedObject(const Object& object, Reading& reading);

/// The key of a kind's entry: "Widget.example.com".
std::string mappingKeyOf(const ObjectId& id);
/// A first guess at the value of that entry, as YAML on one line. It holds keys of the object and none of its values.
/// Empty when nothing in the object looks like a pod.
std::string guessMapping(const Value& object);

} // namespace cutlist
