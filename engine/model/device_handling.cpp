#include "model/device_handling.h"

#include "model/device_claim.h"
#include "model/pod_spec.h"
#include "model/scenario.h"

#include <algorithm>

namespace cutlist {

// pod.HasDRARequirements, and the checks of ValidateClaimRequest.
DeviceHandling deviceHandlingOf(const PodSpec& pod, const Scenario& scenario) {
    const KarpenterRules& rules = scenario.karpenter.rules;
    if (!pod.devices || !(pod.claimsDevices || rules.podClaimsCount))
        return DeviceHandling::Unseen;
    const DeviceClaims handling = scenario.karpenter.deviceClaims();
    if (handling == DeviceClaims::Unseen || handling == DeviceClaims::Ignored)
        return handling == DeviceClaims::Unseen ? DeviceHandling::Unseen : DeviceHandling::Ignored;
    const auto isRefused = [&](const DeviceClaimPtr& claim) {
        return std::ranges::any_of(claim->constraints, &DeviceConstraint::distinct) ||
               (!rules.firstAvailable && std::ranges::any_of(claim->requests, &DeviceRequest::firstAvailable));
    };
    return std::ranges::any_of(pod.devices->claims, isRefused) ? DeviceHandling::Unsupported
                                                               : DeviceHandling::Allocated;
}

} // namespace cutlist
