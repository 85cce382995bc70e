#pragma once

#include "cloud/cloud.h"

namespace cutlist::own {

/// The machines of a user's own catalog. Their pools and labels are written as for EC2, whose sizing does not apply.
const Cloud& hardware();

} // namespace cutlist::own
