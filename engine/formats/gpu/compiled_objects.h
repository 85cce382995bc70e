#pragma once

#include "formats/input/source.h"
#include "model/gpu_preference.h"
#include "model/project.h"

namespace cutlist {

struct CompiledObject {
    ObjectId id;
    Value value;
    Location location;
    bool changed = false; ///< Made or edited by a GPU list.
};

/// Every object of the input, in order and with Lists opened. Each GPUPreference gives way to the NodePools that it
/// makes, and its workloads have its rules. They plan as the input does. Throws InputError.
std::vector<CompiledObject> compiledObjects(const Sources& sources, const Control& control = {});

} // namespace cutlist
