#pragma once

#include "core/finding.h"
#include "core/value.h"

namespace cutlist {

/// Whether the object came out of an API server, rather than from an author.
bool isLiveObject(const Value& object);

void putInUsualOrder(Value& object);
/// Drops the status and whatever else a server adds, and puts the fields in their usual order.
void dropServerFields(Value& object);

/// Leaves a pool or node class as it is applied: without what a server adds, or the marks of the tools that deployed
/// it. Any other object is redacted.
void cleanLiveObject(Value& object);

/// A node class cannot work without its `userData`, so that is kept. This says so.
void noteUserData(const Value& object, const Location& location, Findings& findings);

} // namespace cutlist
