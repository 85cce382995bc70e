#include "core/files.h"
#include "formats/export/export.h"
#include "formats/export/unread_mark.h"
#include "formats/export/writing.h"
#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"

#include <filesystem>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

FolderFile unfinishedMark() {
    return {"cutlist-unfinished.yaml", writeYaml(unreadMark({.kind = "Export",
                                                             .name = "unfinished",
                                                             .reason = "the export to this folder was cut short",
                                                             .remedy = "export again"}))};
}

std::vector<std::string> listedEarlier(const std::string& index) {
    if (std::error_code error; !fs::exists(index, error))
        return {};
    const SourceFile file = decodeSource(index, readFile(index));
    if (!file.text->starts_with(exportIndexMark))
        throw InputError({index}, "was not written by an export, which would replace it",
                         "export to a folder of its own, and list that folder here");
    std::vector<std::string> names;
    for (const Value& document : loadDocuments(file))
        for (const Value& name : document["resources"].items())
            names.push_back(name.text());
    return names;
}

} // namespace

Findings saveExportFolder(const Export& exported, const std::string& folder, const Sources& sources) {
    const auto inFolder = [&](const std::string& name) { return (fs::path(folder) / name).string(); };
    const std::vector<FolderFile> files = exportFiles(exported);
    std::set<std::string> names;
    for (const FolderFile& file : files) {
        refuseToOverwrite(inFolder(file.name), sources);
        names.insert(file.name);
    }
    Findings findings;
    for (const std::string& name : listedEarlier(inFolder(files.back().name)))
        if (!names.contains(name))
            findings.push_back({Severity::Warning,
                                "export-dropped-file",
                                "is no longer listed in kustomization.yaml; a tool that prunes will delete its object, "
                                "and deleting a NodePool deletes its nodes",
                                "remove the file if that is meant",
                                {inFolder(name)}});
    writeFolder(folder, files, unfinishedMark());
    return findings;
}

} // namespace cutlist
