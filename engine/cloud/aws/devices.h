#pragma once

#include "cloud/gpu_products.h"

namespace cutlist::aws {

inline constexpr const char* neuronDriver = "neuron.aws.com";
/// On a node class: how NVIDIA's driver shares each GPU.
inline constexpr const char* gpuSharingAnnotation = "karpenter.k8s.aws/nvidia-consumable-capacity";

/// Those that Karpenter can launch for a claim.
std::vector<GpuProduct> gpuProducts();

/// The selector of a DeviceClass that one of AWS's drivers installs; empty for any other name.
std::string selectorOfDriverClass(std::string_view name);

} // namespace cutlist::aws
