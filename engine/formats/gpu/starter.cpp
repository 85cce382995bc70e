#include "formats/gpu/starter.h"

#include "catalog/accelerators.h"
#include "formats/editing/object_edits.h"
#include "formats/editing/starters.h"
#include "model/gpu_preference.h"

#include <algorithm>

namespace cutlist {
namespace {

bool asksForDevices(const Workload& workload) {
    return std::ranges::any_of(workload.sets, [](const PodSet& set) { return wantsDevices(*set.spec); });
}

Value firstUnclaimed(const Project& project) {
    const std::vector<std::string> names = workloadsWithoutList(project);
    return !names.empty() && asksForDevices(*project.findWorkload(names.front())) ? Value::strings({names.front()})
                                                                                  : Value::list();
}

} // namespace

std::vector<std::string> workloadsWithoutList(const Project& project) {
    std::vector<std::string> names;
    for (const bool devices : {true, false}) {
        for (const Workload& workload : project.workloads) {
            const auto claims = [&](const auto& list) {
                return std::ranges::count(list->workloads, workload.name) > 0;
            };
            if (asksForDevices(workload) == devices && !workload.sets.front().specPath.empty() &&
                std::ranges::none_of(project.gpuPreferences, claims))
                names.push_back(workload.name);
        }
    }
    return names;
}

Value nextChoice(const Value& choices) {
    for (const char* name : {"a10g", "l4", "l40s", "t4", "a100", "h100", "h200"})
        if (std::ranges::none_of(choices.items(),
                                 [&](const Value& choice) { return acceleratorNameOf(choice["gpu"].text()) == name; }))
            return Value::map({{"gpu", name}});
    return Value::map({{"gpu", "b200"}});
}

Value gpuListObject(const std::string& name, Value workloads, Value choices) {
    return Value::map({{"apiVersion", "cutlist/v1"},
                       {"kind", "GPUPreference"},
                       {"metadata", Value::map({{"name", name}})},
                       {"spec", Value::map({{"strategy", "OrderedTerms"},
                                            {"workloads", std::move(workloads)},
                                            {"choices", std::move(choices)}})}});
}

Edits addGpuList(const std::vector<ObjectEntry>& objects, const Project* project) {
    const ObjectId id = freeId(objects, {"GPUPreference", "", "gpus"});
    Edits edits;
    Value workloads = project ? firstUnclaimed(*project) : Value::list();
    // A first list comes with something to place and somewhere to place it, so that its chain shows at once.
    if (project && std::ranges::none_of(project->workloads, asksForDevices)) {
        edits = addGpuPool(objects);
        const Edit& workload = edits.emplace_back(addGpuWorkload(objects).back());
        workloads.append(workload.object.ns + "/" + workload.object.name);
    }
    const Value choices = Value::list({Value::map({{"gpu", "a10g"}}), Value::map({{"gpu", "l4"}})});
    edits.push_back({Edit::Action::Set, id, {}, gpuListObject(id.name, workloads, choices)});
    return edits;
}

} // namespace cutlist
