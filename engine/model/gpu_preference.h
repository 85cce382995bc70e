#pragma once

#include "model/instance_type.h"
#include "model/origin.h"
#include "model/requirement.h"

namespace cutlist {

/// One step of a GPU list.
struct GpuChoice {
    std::string gpu; ///< A GPU's or other accelerator's name label, such as "a10g" or "inferentia2".
    std::optional<CapacityType> capacityType;
    std::int64_t minMemory = 0; ///< Nominal bytes per device; 0 for any.
    std::int64_t count = 0;     ///< Devices per node; 0 for any.
    Location location;

    bool operator==(const GpuChoice&) const = default;
};

/// The accelerators that some workloads want, most wanted first. Project holds it already compiled.
struct GpuPreference {
    enum class Strategy : std::uint8_t { OrderedTerms, WeightedNodePools };

    std::string name;
    Origin origin;
    Strategy strategy = Strategy::OrderedTerms;
    std::vector<std::string> workloads; ///< "namespace/name"
    std::vector<GpuChoice> choices;     ///< Never empty.
    /// Under WeightedNodePools, the pool made for each choice. Their origin is this list.
    std::vector<std::string> pools;
};

std::string_view toString(GpuPreference::Strategy strategy);

} // namespace cutlist
