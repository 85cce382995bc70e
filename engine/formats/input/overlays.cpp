#include "formats/input/overlays.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/input/loader.h"
#include "formats/text/input_file.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

fs::path realPath(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(path, error);
}

std::vector<Value> kustomizationIn(const fs::path& folder, const Control& control) {
    std::error_code error;
    for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"}) {
        try {
            if (fs::is_regular_file(folder / name, error))
                return loadDocuments(InputFile((folder / name).string()).readAll(control), control);
        } catch (const InputError&) {
            break; // kustomize will say what is wrong with it.
        }
    }
    return {};
}

/// The local files and folders that a kustomization takes in, at any depth.
std::set<fs::path> includedBy(const fs::path& root, const Control& control) {
    std::set<fs::path> included;
    for (std::vector<fs::path> waiting{realPath(root)}; !waiting.empty();) {
        const fs::path folder = std::move(waiting.back());
        waiting.pop_back();
        for (const Value& document : kustomizationIn(folder, control)) {
            for (const char* key : {"resources", "bases", "components", "patches", "patchesStrategicMerge"}) {
                for (const Value& entry : document[key].items()) {
                    const std::string& name = entry.isMap() ? entry["path"].text() : entry.text();
                    std::error_code error;
                    if (const fs::path path = realPath(folder / name);
                        !name.empty() && fs::exists(path, error) && included.insert(path).second)
                        waiting.push_back(path);
                }
            }
        }
    }
    return included;
}

bool isInFolderOfEnvironments(const fs::path& folder) {
    return isAmong(folder.parent_path().filename().string(), {"overlays", "envs", "environments", "clusters"});
}

/// Overlays of one name, as web/prod and api/prod, are one environment.
void refuseEnvironments(const std::string& path, const std::map<std::string, std::set<fs::path>>& roots) {
    std::map<fs::path, std::map<std::string, std::string>> users;
    for (const auto& [folder, included] : roots) {
        const fs::path real = realPath(folder);
        if (const fs::path within = real.lexically_relative(realPath(path)); within.empty() || *within.begin() == "..")
            continue;
        for (const fs::path& base : included)
            users[base].emplace(real.filename().string(), folder);
        if (isInFolderOfEnvironments(real))
            users[{}].emplace(real.filename().string(), folder);
    }
    for (const auto& [base, overlays] : users) {
        std::vector<std::string> folders;
        for (const auto& [name, folder] : overlays)
            folders.push_back(folder);
        if (folders.size() > 1)
            throw InputError({path, 0}, "this folder has the overlays of several environments: " + join(folders, ", "),
                             "which one is meant? Give its folder, or each of those that one cluster runs");
    }
}

} // namespace

void keepOverlays(Listing& listing, const std::vector<std::string>& paths, const Control& control) {
    std::map<std::string, std::set<fs::path>> roots;
    std::set<fs::path> included;
    for (const Renderable& renderable : listing.renderables) {
        if (renderable.isChart())
            continue;
        std::set<fs::path>& own = roots[renderable.folder] = includedBy(renderable.folder, control);
        // Those that include each other stay, for kustomize to refuse.
        if (!own.contains(realPath(renderable.folder)))
            included.insert(own.begin(), own.end());
    }
    const auto isIncluded = [&](const std::string& path) { return included.contains(realPath(path)); };
    std::erase_if(listing.files, isIncluded);
    std::erase_if(listing.renderables, [&](const Renderable& renderable) { return isIncluded(renderable.folder); });
    std::erase_if(roots, [&](const auto& root) { return isIncluded(root.first); });
    for (const std::string& path : paths)
        refuseEnvironments(path, roots);
}

} // namespace cutlist
