#pragma once

#include "formats/reading/reading.h"

// What the readers of workloads share.
namespace cutlist {

/// Thrown by a reader whose object is only a kustomize patch. It then adds nothing, and gets a warning.
struct OnlyAPatch {};

/// Whether the template has no containers; or has no image, in an object that has no selector.
bool isPatch(const Field& root, const Field& podTemplate);
/// The template at `path`. Throws OnlyAPatch.
Field wholeTemplate(const Object& object, const Path& path);
/// A pod for each replica, from the template at `path`. Throws OnlyAPatch.
PodSet podSetAt(const Object& object, const Path& path, Reading& reading, const Labels& labels = {});
/// Makes a set hold `count` pods whatever the workload's replicas, and up to `most` at peak.
PodSet fixedAt(PodSet set, std::string role, std::int64_t count, std::int64_t most = 0);
/// Whether `status.conditions` has this type as true.
bool hasCondition(const Field& status, std::string_view type);

/// Whether a run has no pods because it is suspended. One that names a queue is left to that. Any other that never
/// started is planned as if it ran, and that or its having no pods is a finding.
bool isSuspended(const Object& object, const Field& suspend, bool started);
/// A container with these amounts, for a pod template that is made in code.
Value makeContainer(const Value& resources);

} // namespace cutlist
