#include "model/gpu_preference.h"

namespace cutlist {

std::string_view toString(GpuPreference::Strategy strategy) {
    return strategy == GpuPreference::Strategy::OrderedTerms ? "OrderedTerms" : "WeightedNodePools";
}

} // namespace cutlist
