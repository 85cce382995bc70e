#pragma once

#include <cstdint>
#include <string>

namespace cutlist {

/// Pods that run together or not at all. The sets that point at it are its members, and PodSet::perGang says whether
/// they make one gang or several alike.
struct Gang {
    std::string name;         ///< "PodGroup ml/train"; empty for a gang within one workload.
    std::int64_t minimum = 0; ///< 0 for all its pods.
};

} // namespace cutlist
