#pragma once

#include <string>
#include <vector>

namespace cutlist {

struct Taint {
    std::string key;
    std::string value;
    std::string effect; ///< NoSchedule, PreferNoSchedule or NoExecute.

    bool operator==(const Taint&) const = default;
};

struct Toleration {
    std::string key;     ///< Empty matches every key.
    bool exists = false; ///< The operator: Exists, or else Equal.
    std::string value;
    std::string effect; ///< Empty matches every effect.

    bool operator==(const Toleration&) const = default;
};

bool tolerates(const std::vector<Toleration>& tolerations, const Taint& taint);
/// Null when all are tolerated. With `softToo` off, PreferNoSchedule taints do not count.
const Taint* firstUntolerated(const std::vector<Toleration>& tolerations, const std::vector<Taint>& taints,
                              bool softToo = true);
/// "nvidia.com/gpu=true:NoSchedule"
std::string describe(const Taint& taint);

} // namespace cutlist
