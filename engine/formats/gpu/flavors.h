#pragma once

#include "formats/input/source.h"
#include "formats/reading/field.h"

namespace cutlist {

/// The label by which llmaz marks the pods that serve a model.
inline constexpr const char* llmazModelLabel = "llmaz.io/model-name";

/// One of an llmaz OpenModel's kinds of hardware.
struct Flavor {
    std::string name;
    Resources limits; ///< Per pod.
    Labels nodeSelector;
    Location location;
};

/// Those of an OpenModel, most wanted first.
std::vector<Flavor> readFlavors(const Field& model);
/// The model that a Playground or Service serves, and the flavours that it claims, if any.
std::pair<std::string, std::vector<std::string>> readModelClaim(const Field& spec);

struct Conversion {
    std::vector<Value> objects;
    Findings findings; ///< What could not be carried over.
};

/// A GPUPreference for each OpenModel with flavours, which names the Services that use the model. Throws InputError.
Conversion flavorsToGpuLists(const Sources& sources, const Control& control = {});
/// An OpenModel for each GPU list, to which only its source must be added. Throws InputError.
Conversion gpuListsToFlavors(const Sources& sources, const Control& control = {});

} // namespace cutlist
