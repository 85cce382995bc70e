#include "formats/export/rivals.h"

#include "formats/export/clean.h"
#include "formats/export/objects.h"
#include "formats/input/loader.h"
#include "formats/input/provenance.h"
#include "formats/kinds/table.h"

#include <fmt/core.h>

namespace cutlist {

bool Rivals::isFirst(const ObjectId& id, const Value& object, const Location& location) {
    if (hasGeneratedName(id))
        return true;
    Value content = object;
    if (isKarpenterObject(content))
        cleanLiveObject(content);
    // One may state the default namespace, and the other leave it out.
    content.remove({"metadata", "namespace"});
    content.remove({"metadata", "resourceVersion"});
    const auto earlier = m_seen.find(id);
    if (earlier == m_seen.end())
        return m_seen.try_emplace(id, std::move(content), location).second;
    const auto& [first, place] = earlier->second;
    if (first != content)
        throw InputError(location,
                         fmt::format("{} is also at {}:{}, and the two differ", sayObject(id), place.file, place.line),
                         "give the files of one environment, or rename or remove one of the two");
    return false;
}

void refuseRivalGpuLists(const Sources& sources, const Control& control) {
    Rivals lists;
    for (const SourceFile& file : sources.files) {
        const auto check = [&](const Value& object) {
            if (const ObjectId id = identify(object, file.path); roleOf(id) == KindRole::GpuList)
                lists.isFirst(id, object["spec"], {placeOf(file), object.span.line});
        };
        forEachPlacedObject(file, check, control);
    }
}

} // namespace cutlist
