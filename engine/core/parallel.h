#pragma once

#include "core/control.h"

#include <cstdint>

namespace cutlist {

/// Calls `job` for each index below `count`, on all cores. Progress goes to `control` from the calling thread, under
/// `stage`. The first exception stops the other jobs and is thrown again here.
void forEachInParallel(std::size_t count, std::string_view stage, const Control& control,
                       const std::function<void(std::size_t index, const Control& quiet)>& job,
                       std::size_t mostThreads = SIZE_MAX);

} // namespace cutlist
