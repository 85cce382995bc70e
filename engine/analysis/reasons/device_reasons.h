#pragma once

#include "model/device_claim.h"
#include "model/project.h"
#include "model/refusal.h"

namespace cutlist {

/// "2 of 4 × NVIDIA L4"
std::string sayHeld(const PlannedDevices& devices);
/// "ResourceClaimTemplate one-gpu (1 × gpu.nvidia.com)"
std::string describe(const DeviceClaim& claim);

/// For Devices, UnforeseenDevices and SharedDevices.
std::string sayDeviceRefusal(const Refusal& refusal, const Project& project);
/// Why no pool is even asked for a pod with device claims. Empty when the pools are asked.
std::string sayWhyNoLaunchForClaims(const Project& project, const PodSpec& pod);

} // namespace cutlist
