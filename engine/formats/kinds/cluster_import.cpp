#include "core/among.h"
#include "formats/kinds/table.h"
#include "formats/reading/rollouts.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

/// Whether objects of the kind make pods, or ask for more of them.
bool mayRunPods(const Kind* kind) {
    return !kind || kind->role == KindRole::Workload || kind->role == KindRole::Daemon ||
           kind->role == KindRole::Scaler;
}

} // namespace

void readClusterImport(const Object& object, Reading& reading) {
    requireOwnVersion(object);
    noteImport(reading);
    constexpr const char* remedy = "import again when they can be listed, or add them from files and delete this gap";
    const Field spec = object["spec"];
    const std::string context = spec["context"].text("the cluster");
    for (const Field& gap : spec["gaps"].items()) {
        const std::string kind = gap["kind"].text();
        const std::string reason = gap["reason"].text();
        if (mayRunPods(findKind(gap["apiVersion"].text(), kind)))
            reading.project.unread.push_back(
                {kind, "*", gap.location(), fmt::format("the import of {} lacks them: {}", context, reason), remedy});
        else
            gap.warn("import-gap", fmt::format("the import of {} lacks its {} objects: {}", context, kind, reason),
                     remedy);
    }
}

} // namespace cutlist
