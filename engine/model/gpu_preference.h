#pragma once

#include "core/value.h"
#include "model/instance_type.h"
#include "model/origin.h"

namespace cutlist {

/// One step of a GPU list.
struct GpuChoice {
    std::string gpu; ///< A GPU's or other accelerator's name label, such as "a10g" or "inferentia2".
    std::optional<CapacityType> capacityType;
    std::int64_t minMemory = 0; ///< GiB per device, as it is sold: an L4 has 24. 0 for any.
    std::int64_t count = 0;     ///< Devices per pod; 0 when the workload's own request holds.
    Location location;
};

/// What a list adds to one pod spec of the input. The plan and the export are both made from it.
struct PodRules {
    ObjectId object;
    Path specPath;
    /// Any of `nodeSelector`, `tolerations`, `nodeSelectorTerms` to cross with the pod's own, and device `limits`.
    Value rules;
    Path resourcesPath = {}; ///< Where the `limits` go, for a kind that has no list of containers.
};

/// The accelerators that some workloads want, most wanted first. A Project holds it already compiled.
struct GpuPreference {
    enum class Strategy : std::uint8_t { OrderedTerms, WeightedNodePools };

    std::string name;
    Origin origin;
    Strategy strategy = Strategy::OrderedTerms;
    std::vector<std::string> workloads; ///< "namespace/name" of those that it was applied to.
    std::vector<GpuChoice> choices;     ///< Never empty.
    std::vector<Value> pools;           ///< Under WeightedNodePools, the NodePool made for each choice.
    std::vector<PodRules> podRules;

    const std::string& poolName(std::size_t choice) const { return pools[choice]["metadata"]["name"].text(); }
};

/// Marks the pools that a list made, and their nodes, with its name.
inline constexpr const char* gpuPreferenceLabel = "cutlist/gpu-preference";

std::string_view toString(GpuPreference::Strategy strategy);

} // namespace cutlist
