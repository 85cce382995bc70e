#pragma once

#include "model/hold.h"

namespace cutlist {

/// "it waits in ClusterQueue team: it needs 2 GPUs of the flavour spot, which has 1 GPU left"
std::string describe(const Hold& hold);

} // namespace cutlist
