#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// Whether a workload's object names a queue of Kueue's.
bool namesQueue(const Object& object);
/// Keeps what the object says to Kueue, since an owned one does not last.
void noteQueueing(const Object& object, Reading& reading);
/// Gives the project its queues, and each workload its place in one. Names and replicas must be settled.
void joinQueues(Reading& reading);

} // namespace cutlist
