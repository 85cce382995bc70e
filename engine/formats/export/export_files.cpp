#include "core/files.h"
#include "core/text.h"
#include "formats/export.h"
#include "formats/export/objects.h"
#include "formats/export/writing.h"
#include "formats/loader.h"
#include "formats/yaml_writer.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr const char* indexName = "kustomization.yaml";

std::string documentOf(const ExportedObject& object, const Export& exported) {
    std::string text;
    for (const Blank& blank : exported.blanks) {
        if (blank.object != object.id)
            continue;
        std::string comment = "# To fill in: " + blank.field + " needs " + blank.meaning;
        // A line break in a key or a placeholder would end the comment.
        std::ranges::replace_if(
            comment, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
        text += comment + "\n";
    }
    return text + writeYaml(object.value);
}

/// Safe on any file system, whatever the object is called.
std::string fileStem(const ObjectId& id) {
    constexpr std::size_t longest = 120;
    std::string stem = lowerCase(id.kind + "-" + (id.ns.empty() ? "" : id.ns + "-") + id.name);
    std::ranges::replace_if(
        stem,
        [](char letter) {
            return !(letter >= 'a' && letter <= 'z') && !(letter >= '0' && letter <= '9') && letter != '.';
        },
        '-');
    return stem.size() <= longest ? stem : stem.substr(0, longest) + "-" + shortDigest(stem);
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

void refuseToOverwrite(const std::string& path, const Sources& sources) {
    for (const SourceFile& source : sources.files)
        if (std::error_code missing; fs::equivalent(path, source.path, missing))
            throw InputError({path}, "is a file of the project, and would be replaced by other objects",
                             "choose another place");
}

std::string listJson(std::vector<Value> objects) {
    Value list = Value::map({{"apiVersion", "v1"}, {"kind", "List"}});
    list.set("items", Value::list(std::move(objects)));
    return writeJson(list) + "\n";
}

std::string exportJson(const Export& exported) {
    std::vector<Value> objects;
    objects.reserve(exported.objects.size());
    for (const ExportedObject& object : exported.objects)
        objects.push_back(object.value);
    return listJson(std::move(objects));
}

std::string exportText(const Export& exported) {
    std::string text;
    for (const ExportedObject& object : exported.objects)
        text.append(text.empty() ? "" : "---\n").append(documentOf(object, exported));
    return text;
}

std::vector<ExportFile> exportFiles(const Export& exported) {
    std::vector<ExportFile> files;
    std::set<std::string> taken;
    std::string resources;
    for (const ExportedObject& object : exported.objects) {
        std::string stem = fileStem(object.id);
        for (int copy = 2; !taken.insert(stem).second; ++copy)
            stem = fmt::format("{}-{}", fileStem(object.id), copy);
        const bool dstack = object.id.kind == "DstackRun";
        files.push_back({stem + (dstack ? ".dstack.yml" : ".yaml"), documentOf(object, exported)});
        if (!dstack && apiGroupOf(object.value["apiVersion"].text()) != "cutlist")
            resources += "\n  - " + files.back().name;
    }
    files.push_back({indexName, fmt::format("{}\napiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"
                                            "resources:{}\n",
                                            exportIndexMark, resources.empty() ? " []" : resources)});
    return files;
}

void saveExportFile(const Export& exported, const std::string& path, const Sources& sources) {
    refuseToOverwrite(path, sources);
    writeFile(path, exportText(exported));
}

Findings saveExportFolder(const Export& exported, const std::string& folder, const Sources& sources) {
    const auto inFolder = [&](const std::string& name) { return (fs::path(folder) / name).string(); };
    const std::vector<ExportFile> files = exportFiles(exported);
    std::set<std::string> names;
    for (const ExportFile& file : files) {
        refuseToOverwrite(inFolder(file.name), sources);
        names.insert(file.name);
    }
    Findings findings;
    for (const std::string& name : listedEarlier(inFolder(indexName)))
        if (!names.contains(name))
            findings.push_back({Severity::Warning,
                                "export-dropped-file",
                                "is no longer listed in kustomization.yaml; a tool that prunes will delete its object, "
                                "and deleting a NodePool deletes its nodes",
                                "remove the file if that is meant",
                                {inFolder(name)}});
    makeFolder(folder);
    for (const ExportFile& file : files)
        writeFile(inFolder(file.name), file.text);
    return findings;
}

} // namespace cutlist
