#pragma once

#include "formats/terraform/datum.h"

namespace cutlist::hcl {

/// One of Terraform's functions that need nothing but their arguments. Any other gives an unknown. Throws InputError.
Datum callFunction(const std::string& name, const Datum::Items& arguments);

/// The YAML documents of a text that hold something, each with its own start.
Datum::Items documentsIn(const Datum& text);

} // namespace cutlist::hcl
