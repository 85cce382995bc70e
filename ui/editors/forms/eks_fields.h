#pragma once

#include "editors/fields/field.h"

namespace cutlist::ui {

/// The Scenario's `spec.eks`.
Field* eksFields();

} // namespace cutlist::ui
