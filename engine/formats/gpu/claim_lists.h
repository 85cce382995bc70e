#pragma once

#include "formats/gpu/flavors.h"
#include "model/project.h"

// A device claim's firstAvailable and a GPU list, each written as the other.
namespace cutlist {

struct DeviceRequest;

/// One of `selectors`.
Value selectorValue(const std::string& expression);
/// Expressions to start from: one on memory, and one for each known GPU.
std::vector<std::string> sampleSelectors();

/// The GPUPreference under which Karpenter buys the request's entries in order. Null when it would have fewer than two
/// choices.
Value gpuListFor(const DeviceRequest& request, const Project& project, const std::string& name,
                 const std::vector<std::string>& workloads);

/// A GPUPreference for each firstAvailable, which names the workloads that claim it and are on no list.
Conversion claimsToGpuLists(const Project& project);
/// A ResourceClaimTemplate for each GPU list, in each namespace of its workloads. Throws InputError.
Conversion gpuListsToClaimTemplates(const Project& project);

} // namespace cutlist
