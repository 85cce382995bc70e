#pragma once

#include "model/device_claim.h"
#include "model/plan.h"
#include "model/project.h"

namespace cutlist {

/// "2 of 4 × NVIDIA L4"
std::string sayHeld(const PlannedDevices& devices);
/// "ResourceClaimTemplate one-gpu (1 × gpu.nvidia.com)"
std::string describe(const DeviceClaim& claim);

/// For Devices, UnforeseenDevices and SharedDevices.
std::string sayDeviceRefusal(const Refusal& refusal, const Project& project);
/// Why pods with device claims are pending, when no pool has refused them. Empty for any other pods.
std::string sayWhyClaimsWait(const Project& project, const PendingPods& pending);

} // namespace cutlist
