#pragma once

#include "formats/reading/pod_roles.h"

namespace cutlist {

/// Adds what Knative Serving gives the pods of a Service: labels, the queue-proxy, and a preference for different
/// nodes.
void addKnativeParts(Value& pod, const std::string& service, const Field& place);
/// The replicas that a server is planned with. One that may scale to zero starts with one, and that is a finding.
std::int64_t servingReplicas(const Object& object, const Field& minimum, std::int64_t least);

} // namespace cutlist
