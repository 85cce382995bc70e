#pragma once

#include "model/node_class.h"

namespace cutlist::aws {

/// Selector terms count only where their text settles what they select.
std::string driftedField(const NodeClass& before, const NodeClass& after);
/// Only selector terms can be ahead of it.
std::string fieldAheadOfStatus(const NodeClass& nodeClass);

} // namespace cutlist::aws
