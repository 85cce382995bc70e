#pragma once

#include "core/value.h"
#include "model/origin.h"

// The first of a pod spec's `resourceClaims`, as a form edits it. The ids have no namespace, since that is the pod's.
namespace cutlist {

/// The ResourceClaimTemplate or ResourceClaim that it names. Its kind is empty when there is none.
ObjectId firstClaimOf(const Value& podSpec);
/// A new claim goes to the first container. An empty kind removes the claim, from every container too.
void setFirstClaim(Value& podSpec, const ObjectId& claim);

} // namespace cutlist
