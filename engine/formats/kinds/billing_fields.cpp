#include "formats/kinds/billing_fields.h"

namespace cutlist {

void readBillingFields(const Field&, Scenario&) {}

} // namespace cutlist
