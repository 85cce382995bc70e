#pragma once

#include "model/device_claim.h"
#include "model/gpu_preference.h"

// Between the two ways to name a GPU: by its driver's attributes, and by a node's labels.
namespace cutlist {

struct Project;

struct GpuProduct {
    std::string name; ///< As its label has it: "h100".
    std::int64_t soldAsGib = 0;
    bool whole = true; ///< Not a fraction of a card.
    Device device;
};

/// Those that are known by heart, from the least memory to the most, and then the fractions.
const std::vector<GpuProduct>& gpuProducts();

/// For each entry of a request, the GPUs that it matches, as a GPU list would name them.
std::vector<std::vector<GpuChoice>> gpusOfEntries(const DeviceRequest& request);
/// The same without those of an earlier entry, and those that no pool allows: end to end, they are a GPU list.
std::vector<std::vector<GpuChoice>> gpuListOfEntries(const DeviceRequest& request, const Project& project);

} // namespace cutlist
