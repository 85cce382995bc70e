#pragma once

#include "core/parallel.h"

namespace cutlist::whatif {

using cutlist::forEachInParallel;

} // namespace cutlist::whatif
