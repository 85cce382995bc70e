#include "formats/gpu/starter.h"

#include "formats/object_edits.h"
#include "model/gpu_preference.h"

#include <algorithm>

namespace cutlist {
namespace {

Value firstUnclaimed(const Project& project) {
    for (const Workload& workload : project.workloads) {
        const auto claims = [&](const auto& list) { return std::ranges::count(list->workloads, workload.name) > 0; };
        const auto wantsGpu = [](const PodSet& set) {
            return !set.specPath.empty() && set.spec->requests[resource::nvidiaGpu] > 0;
        };
        if (std::ranges::any_of(workload.sets, wantsGpu) && std::ranges::none_of(project.gpuPreferences, claims))
            return Value::strings({workload.name});
    }
    return Value::list();
}

} // namespace

Edits addGpuList(const std::vector<ObjectEntry>& objects, const Project* project) {
    const ObjectId id = freeId(objects, {"GPUPreference", "", "gpus"});
    const Value spec =
        Value::map({{"strategy", "OrderedTerms"},
                    {"workloads", project ? firstUnclaimed(*project) : Value::list()},
                    {"choices", Value::list({Value::map({{"gpu", "a10g"}}), Value::map({{"gpu", "l4"}})})}});
    return {{Edit::Action::Set,
             id,
             {},
             Value::map({{"apiVersion", "cutlist/v1"},
                         {"kind", id.kind},
                         {"metadata", Value::map({{"name", id.name}})},
                         {"spec", spec}})}};
}

} // namespace cutlist
