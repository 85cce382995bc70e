#pragma once

#include "model/node_class.h"

namespace cutlist::aws {

/// The field of `spec` whose change from `before` to `after` drifts the class's nodes; empty for none.
/// Selector terms count only where their text settles what they select.
std::string driftedField(const NodeClass& before, const NodeClass& after);
/// The selector terms that no longer select what the class's own status has, as after an edit to a dump; empty for
/// none.
std::string fieldAheadOfStatus(const NodeClass& nodeClass);

} // namespace cutlist::aws
