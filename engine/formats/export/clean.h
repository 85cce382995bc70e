#pragma once

#include "core/finding.h"
#include "core/value.h"

namespace cutlist {

/// Whether the object came out of an API server, rather than from an author.
bool isLiveObject(const Value& object);

/// Drops what a server adds, and puts the top-level fields in their usual order. Only the status that planning
/// reads stays, such as a Node's allocatable; pools and node classes keep none.
void dropServerFields(Value& object);

/// Also drops the marks of the tools that deployed it and, except from pools and node classes, whatever may hold
/// a secret: see redact().
void cleanLiveObject(Value& object);

/// A node class cannot work without its `userData`, so that is kept. This says so.
void noteUserData(const Value& object, const Location& location, Findings& findings);

} // namespace cutlist
