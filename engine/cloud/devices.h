#pragma once

#include "model/device.h"
#include "model/instance_type.h"

// What the vendors' DRA drivers publish, on any cloud.
namespace cutlist {

inline constexpr const char* nvidiaDriver = "gpu.nvidia.com";
inline constexpr const char* pcieRootAttribute = "resource.kubernetes.io/pcieRoot";

/// A GPU as NVIDIA's driver describes it.
struct NvidiaGpu {
    std::string product;
    std::string architecture; ///< Empty when not known.
    DeviceVersion capability{};
    std::int64_t memoryMib = 0; ///< The driver's figure, which is less than the GPU is sold as.
    std::string brand = "Nvidia";
};

/// `sharing` is the driver's `consumableShares`: a number of shares, "memory" or "unlimited". Empty for none.
Device deviceOf(const NvidiaGpu& gpu, std::string_view sharing);
/// A machine's NVIDIA GPUs, as far as its labels tell.
DeviceSet gpusByLabels(const InstanceType& machine, std::string_view sharing);

/// Device::resource for a whole accelerator that a node has published; empty for any other device.
std::string resourceOfPublished(const Device& device);

/// The selector of a DeviceClass that a known driver installs; empty for any other name.
std::string selectorOfDriverClass(std::string_view name);

} // namespace cutlist
