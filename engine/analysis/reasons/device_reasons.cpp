#include "analysis/reasons/device_reasons.h"

#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

std::string sayHowToLaunch(const KarpenterSettings& karpenter) {
    return karpenter.rules.launchesForDevices ? "turn on settings.enableDRA"
                                              : "upgrade to 1.15 and turn on settings.enableDRA";
}

} // namespace

std::string sayHeld(const PlannedDevices& devices) {
    std::vector<std::string> parts;
    for (const DevicesInUse& model : devices.models)
        parts.push_back(fmt::format("{} of {} × {}", model.held, model.total, model.title));
    return join(parts, " and ");
}

std::string describe(const DeviceClaim& claim) {
    std::vector<std::string> requests;
    for (const DeviceRequest& request : claim.requests) {
        std::vector<std::string> choices;
        for (const DeviceChoice& choice : request.choices)
            choices.push_back(fmt::format("{} × {}", choice.all ? "all" : std::to_string(choice.count),
                                          request.firstAvailable ? choice.name : choice.deviceClass));
        requests.push_back(join(choices, " or "));
    }
    return fmt::format("{} {} ({})", claim.origin.id.kind, claim.origin.id.name, join(requests, ", and "));
}

std::string sayDeviceRefusal(const Refusal& refusal, const Project& project) {
    const KarpenterSettings& karpenter = project.scenario.karpenter;
    if (refusal.reason == Refusal::Reason::SharedDevices)
        return "it shares a ResourceClaim with pods on another node, which has no room for it";
    if (refusal.reason == Refusal::Reason::UnforeseenDevices)
        return fmt::format("{} has the devices that it claims, but Karpenter does not know that before a launch; {}",
                           refusal.key,
                           karpenter.deviceClaims() == DeviceClaims::Launched
                               ? "use a static NodePool, or ask for them under resources.limits"
                               : "use a static NodePool, or " + sayHowToLaunch(karpenter));
    if (refusal.key.empty())
        return "no type of this pool can meet all its device requests and their constraints at once";
    if (refusal.left == 0)
        return fmt::format("no type of this pool has a device that matches its request {}", refusal.key);
    return fmt::format("its request {} takes {}; this pool's largest type has {} that match", refusal.key,
                       sayCount(refusal.wanted, "device"), refusal.left);
}

std::string sayWhyClaimsWait(const Project& project, const PendingPods& pending) {
    const PodSpec& pod = *pending.spec;
    if (pod.devices && !pod.devices->missing.empty())
        return fmt::format("it needs {}, which the input lacks", pod.devices->missing);
    const DeviceHandling handling = deviceHandlingOf(pod, project.scenario);
    if (handling == DeviceHandling::Ignored)
        return fmt::format(
            "Karpenter launches no node for devices under {}, and no node with them free takes the pod; ask for them "
            "under resources.limits, use a static NodePool, or {}",
            pod.claimsDevices ? "resources.claims" : "resourceClaims", sayHowToLaunch(project.scenario.karpenter));
    if (handling == DeviceHandling::Unseen && pod.devices && pending.refusals.empty() && !project.pools.empty())
        return "Karpenter does not see its device claim, and counts on a node that lacks the devices";
    if (handling != DeviceHandling::Unsupported)
        return {};
    const bool distinct = std::ranges::any_of(pod.devices->claims, [](const DeviceClaimPtr& claim) {
        return std::ranges::any_of(claim->constraints, &DeviceConstraint::distinct);
    });
    return fmt::format("Karpenter refuses a device claim with {}, and no node with its devices free takes the pod",
                       distinct ? "distinctAttribute" : "firstAvailable before 1.15");
}

} // namespace cutlist
