#include "model/taint.h"

#include <algorithm>

namespace cutlist {

bool tolerates(const std::vector<Toleration>& tolerations, const Taint& taint) {
    return std::ranges::any_of(tolerations, [&](const Toleration& toleration) {
        return (toleration.effect.empty() || toleration.effect == taint.effect) &&
               (toleration.key.empty() || toleration.key == taint.key) &&
               (toleration.exists || toleration.value == taint.value);
    });
}

const Taint* firstUntolerated(const std::vector<Toleration>& tolerations, const std::vector<Taint>& taints,
                              bool softToo) {
    for (const Taint& taint : taints)
        if ((softToo || taint.effect != "PreferNoSchedule") && !tolerates(tolerations, taint))
            return &taint;
    return nullptr;
}

std::string describe(const Taint& taint) {
    return taint.key + (taint.value.empty() ? "" : "=" + taint.value) + ":" + taint.effect;
}

} // namespace cutlist
