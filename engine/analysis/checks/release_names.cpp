#include "analysis/checks/release_names.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

const Referrer* releaseBehind(const Finding& finding, const std::vector<TemplatedObject>& objects) {
    const auto isOfFirst = [&](const TemplatedObject& object) { return object.release == objects.front().release; };
    if (const auto named = std::ranges::find(objects, finding.object, &TemplatedObject::name); named != objects.end())
        return &named->release;
    return std::ranges::all_of(objects, isOfFirst) ? &objects.front().release : nullptr;
}

} // namespace

void nameReleases(Findings& findings, const RepositoryFacts& repository) {
    for (Finding& finding : findings) {
        nameReleases(finding.objects, repository);
        const auto found = repository.templated.find(finding.location.file);
        if (found == repository.templated.end() || !finding.objects.empty())
            continue;
        if (const Referrer* release = releaseBehind(finding, found->second))
            finding.remedy += fmt::format(
                "{}it comes from {}, at {}{}", finding.remedy.empty() ? "" : "; ", release->label(),
                release->location.file, release->location.line > 0 ? ":" + std::to_string(release->location.line) : "");
    }
}

} // namespace cutlist
