#pragma once

#include "core/value.h"

namespace cutlist {

class Reading;

/// Whether an object's annotations make it a Helm or Argo CD hook that is gone, or done, when the cluster is at rest.
/// `finishes` is for a Pod or a Job; any other kind goes on running once a hook has made it.
bool isPassingHook(const Value& annotations, bool finishes);

/// Gives no replicas to the workloads that are such hooks.
void leaveOutHooks(Reading& reading);

} // namespace cutlist
