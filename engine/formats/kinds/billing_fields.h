#pragma once

#include "formats/reading/field.h"
#include "model/scenario.h"

namespace cutlist {

/// Reads `billing` and `quotas` of a Scenario's `spec`.
void readBillingFields(const Field& spec, Scenario& scenario);

} // namespace cutlist
