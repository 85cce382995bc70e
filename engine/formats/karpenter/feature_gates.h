#pragma once

#include "model/project.h"

namespace cutlist {

/// Whether an object that needs a feature gate takes effect, with a finding unless the gate is known to be on.
/// `gate` is as in FEATURE_GATES.
bool passesGate(Project& project, const Origin& origin, std::optional<bool> on, std::string_view gate);
/// Drops the overlays, static pools and selectors of reservations whose gate is off.
void applyFeatureGates(Project& project);

} // namespace cutlist
