#pragma once

#include "editors/hints.h"

namespace cutlist::ui {

/// For a ResourceClaimTemplate, whose claim stands one level deeper, or else a ResourceClaim.
Field* deviceClaimFields(const Hints& hints, bool isTemplate);
Field* deviceClassFields();
/// The first of a pod's `resourceClaims`. Its value is the pod's spec.
Field* podClaimFields(const Hints& hints);

} // namespace cutlist::ui
