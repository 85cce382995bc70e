#include "formats/gpu/compiled_objects.h"

#include "formats/gpu/pod_parts.h"
#include "formats/input/loader.h"
#include "formats/input/provenance.h"
#include "formats/input/read_project.h"
#include "formats/kinds/table.h"
#include "model/gpu_preference.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

bool isGpuList(const CompiledObject& object) {
    return object.id.kind == "GPUPreference";
}

void writeRules(Value& object, PodRules pod) {
    if (!pod.resourcesPath.empty()) {
        for (const Value::Member& limit : pod.rules["limits"].members())
            for (const char* side : {"requests", "limits"})
                object.ensure(pod.resourcesPath / side / limit.key) = limit.value;
        pod.rules.remove({"limits"});
    }
    addRules(object.ensure(pod.specPath), pod.rules);
}

} // namespace

std::vector<CompiledObject> compiledObjects(const Sources& sources, const Control& control) {
    std::vector<CompiledObject> objects;
    for (const SourceFile& file : sources.files) {
        const auto keep = [&](Value value) {
            const Location location{placeOf(file), value.span.line};
            ObjectId id = identify(value, location.file);
            objects.push_back({std::move(id), std::move(value), location});
        };
        forEachPlacedObject(file, keep, control);
    }
    if (std::ranges::none_of(objects, isGpuList))
        return objects;

    const Project project = readProject(sources, {}, control);
    std::multimap<ObjectId, const PodRules*> rules;
    std::map<ObjectId, const GpuPreference*> lists;
    std::set<ObjectId> made;
    for (const auto& list : project.gpuPreferences) {
        lists[list->origin.id] = list.get();
        for (const PodRules& one : list->podRules)
            rules.emplace(one.object, &one);
        for (std::size_t choice = 0; choice < list->pools.size(); ++choice)
            made.insert({"NodePool", "", list->poolName(choice)});
    }

    std::vector<CompiledObject> compiled;
    for (CompiledObject& object : objects) {
        if (const auto list = lists.extract(object.id))
            for (const Value& pool : list.mapped()->pools)
                compiled.push_back({identify(pool, {}), pool, object.location, true});
        if (isGpuList(object) || made.contains(object.id))
            continue;
        for (auto [one, end] = rules.equal_range(object.id); one != end; ++one) {
            // A core Service may share its name with one of llmaz.
            if (object.value.at(one->second->specPath).isNull())
                continue;
            writeRules(object.value, *one->second);
            object.changed = true;
        }
        compiled.push_back(std::move(object));
    }
    return compiled;
}

} // namespace cutlist
