#pragma once

#include "formats/editing/editing.h"

#include <functional>

// Edits to whole objects, which must know the rest of the project.
namespace cutlist {

/// `wanted` if it is free, else "wanted-2", "wanted-3" and so on.
std::string freeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken);
/// `wanted`, with a name that no object of its kind and namespace has.
ObjectId freeId(const std::vector<ObjectEntry>& objects, ObjectId wanted);
/// Whether Kubernetes takes it as an object's name.
bool isObjectName(std::string_view name);

/// Renames the object, and changes what refers to it by name: pools' node class, pods' selectors of a pool, and the
/// autoscalers, GPU lists and Scenario entries of a workload. It reads every object.
Edits renameObject(const Sources& sources, const std::vector<ObjectEntry>& objects, const ObjectId& id,
                   const std::string& name);
/// Adds a copy under another name, without what a server wrote. Pod labels that held the old name get the new one,
/// so that the copy's pods are its own.
Edit duplicateObject(const Value& object, const ObjectId& copy);

/// Makes the edit in a tree rather than in text.
void applyTo(Value& object, const Edit& edit);
/// The edits of one object, with each removal widened to the maps and lists that it would leave empty.
Edits withoutLeftovers(Value object, Edits edits);

} // namespace cutlist
