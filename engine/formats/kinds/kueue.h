#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// Kueue's quotas say how many of a queue's workloads run, and its flavours say where. When the input has these, a
/// workload that still waits for Kueue gets no pods, and is unread.
void leaveQueuedUnread(Project& project, Reading& reading, const Overrides& overrides);

} // namespace cutlist
