#pragma once

#include "formats/reading/reading.h"

namespace cutlist {

/// Finds what the input uses that its Karpenter lacks, and says where that release is planned with another's rules.
void checkRelease(Reading& reading);

} // namespace cutlist
