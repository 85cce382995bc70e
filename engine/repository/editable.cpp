#include "repository/editable.h"

#include "formats/input/provenance.h"
#include "formats/kinds/role.h"
#include "formats/reading/relocation.h"

#include <algorithm>
#include <filesystem>

namespace cutlist {
namespace {

bool holdsScenario(const SourceFile& file) {
    if (isDerived(file) || file.text->find("Scenario") == std::string::npos)
        return false;
    try {
        return std::ranges::any_of(listObjects({{file}}),
                                   [](const ObjectEntry& entry) { return roleOf(entry.id) == KindRole::Scenario; });
    } catch (const InputError&) {
        return false; // Reading the project says what is wrong.
    }
}

} // namespace

bool isRepository(const Sources& sources) {
    const auto hasLayout = [](const ClusterEnvironment& environment) { return !environment.layout.empty(); };
    return sources.repository && (std::ranges::any_of(sources.repository->environments, hasLayout) ||
                                  std::ranges::any_of(sources.files, isDerived) || !sources.unread.empty());
}

Sources withScenarioFile(Sources sources, const std::string& folder) {
    const auto isTaken = [](const std::filesystem::path& path) {
        std::error_code error;
        return std::filesystem::exists(std::filesystem::symlink_status(path, error));
    };
    std::vector<SourceFile>& files = sources.files;
    std::filesystem::path path = std::filesystem::path(folder) / "cutlist.yaml";
    auto home = std::ranges::find_if(files, holdsScenario);
    if (home == files.end())
        home = std::ranges::find(files, path.string(), &SourceFile::path);
    if (home != files.end()) {
        std::rotate(files.begin(), home, home + 1);
        return sources;
    }
    // One that is there and was not read belongs to another environment, or is excluded.
    for (int number = 2; isTaken(path); ++number)
        path.replace_filename("cutlist-" + std::to_string(number) + ".yaml");
    files.insert(files.begin(), sourceFromText(path.string(), {}));
    return sources;
}

const ObjectEntry* renderedObjectAt(const Sources& sources, const std::vector<ObjectEntry>& objects,
                                    const Location& location) {
    const ObjectEntry* best = nullptr;
    int bestLine = 0;
    for (const ObjectEntry& entry : objects) {
        const SourceFile& file = sources.files[entry.file];
        if (!isDerived(file) || placeOf(file) != location.file)
            continue;
        const Value* written = writtenFormOf(loadObject(sources, entry), *file.provenance);
        const int line = written ? written->span.line : relocatedLine(entry.span.line, *file.provenance);
        if (line <= location.line && (!best || line > bestLine)) {
            best = &entry;
            bestLine = line;
        }
    }
    return best;
}

} // namespace cutlist
