#include "formats/rendering/kustomize_fields.h"

#include "core/text.h"
#include "formats/rendering/file_set.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>

namespace cutlist {
namespace {

/// Go also takes the long s for an s, and the kelvin sign for a k.
std::string foldedKey(std::string_view key) {
    std::string folded(key);
    for (const auto& [sign, letter] : {std::pair<std::string_view, char>{"\u017f", 's'}, {"\u212a", 'k'}})
        for (std::size_t at = 0; (at = folded.find(sign, at)) != folded.npos;)
            folded.replace(at, sign.size(), 1, letter);
    return lowerCase(folded);
}

template <typename Visit>
void forEachItem(Value& map, std::string_view key, Visit visit) {
    for (Value* list : fieldsNamed(map, key))
        for (Value& item : list->items())
            visit(item);
}

void rewriteOne(Value& path, const PathRewriter& rewrite, bool holdsSecret = false) {
    if (path.text().empty())
        return;
    const std::optional<std::string> rewritten = rewrite(path.text(), holdsSecret);
    path = rewritten ? Value(*rewritten) : Value();
}

void rewriteField(Value& map, std::string_view key, const PathRewriter& rewrite, bool holdsSecret = false) {
    for (Value* path : fieldsNamed(map, key))
        rewriteOne(*path, rewrite, holdsSecret);
}

void rewritePatchList(Value& map, std::string_view key, const PathRewriter& rewrite) {
    forEachItem(map, key, [&](Value& entry) {
        if (!isInlineEntry(entry.text()))
            rewriteOne(entry, rewrite);
    });
}

void rewriteGenerator(Value& generator, const PathRewriter& rewrite, bool holdsSecret) {
    rewriteField(generator, "env", rewrite, holdsSecret);
    forEachItem(generator, "envs", [&](Value& path) { rewriteOne(path, rewrite, holdsSecret); });
    forEachItem(generator, "files", [&](Value& entry) {
        // "KEY=PATH", or a path whose last step is the key.
        const std::size_t equals = entry.text().find('=');
        Value path = entry.text().substr(equals + 1);
        const std::string key = equals == std::string::npos ? std::filesystem::path(path.text()).filename().string()
                                                            : entry.text().substr(0, equals);
        rewriteOne(path, rewrite, holdsSecret);
        entry = path.isNull() ? Value() : Value(key + "=" + path.text());
    });
    for (const char* key : {"envs", "files"})
        for (Value* list : fieldsNamed(generator, key))
            std::erase_if(list->items(), [](const Value& entry) { return entry.isNull(); });
}

} // namespace

std::vector<Value*> fieldsNamed(Value& map, std::string_view key) {
    std::vector<Value*> fields;
    for (Value::Member& member : map.members())
        if (member.key.size() >= key.size() && foldedKey(member.key) == lowerCase(key))
            fields.push_back(&member.value);
    return fields;
}

std::vector<Value> takeItems(Value& map, std::string_view key) {
    std::vector<Value> items;
    for (const Value* list : fieldsNamed(map, key)) {
        if (!list->isList() && !list->isNull())
            throw InputError({}, std::string(key) + " is not a list", "start each of its entries with a dash");
        items.insert(items.end(), list->items().begin(), list->items().end());
    }
    std::erase_if(map.members(), [&](const Value::Member& member) { return foldedKey(member.key) == lowerCase(key); });
    return items;
}

bool isRemoteEntry(std::string_view entry) {
    const std::string text = lowerCase(entry);
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-+");
    const bool hasSchemeOrUser = end > 0 && end != text.npos && (text[end] == ':' || text[end] == '@');
    return hasSchemeOrUser || text.starts_with("github.com/") || text.starts_with("github.com:");
}

bool isInlineEntry(const std::string& entry) {
    // With white space in it, Go refuses it as a URL. Should it then be tried as a path, the copy has no such file.
    return entry.find("kind") != entry.npos && !entry.starts_with('/') && !entry.starts_with("..") &&
           (entry.find('\n') != entry.npos || entry.starts_with('{'));
}

void rewriteFilePaths(Value& kustomization, const PathRewriter& rewrite) {
    for (const char* key : {"crds", "configurations"})
        forEachItem(kustomization, key, [&](Value& path) { rewriteOne(path, rewrite); });
    for (const char* key : {"patches", "patchesJson6902", "replacements"})
        forEachItem(kustomization, key, [&](Value& entry) { rewriteField(entry, "path", rewrite); });
    rewritePatchList(kustomization, "patchesStrategicMerge", rewrite);
    for (Value* schema : fieldsNamed(kustomization, "openapi"))
        rewriteField(*schema, "path", rewrite);
    forEachItem(kustomization, "configMapGenerator", [&](Value& entry) { rewriteGenerator(entry, rewrite, false); });
    forEachItem(kustomization, "secretGenerator", [&](Value& entry) { rewriteGenerator(entry, rewrite, true); });
}

void rewritePluginPaths(Value& configuration, const PathRewriter& rewrite) {
    rewriteField(configuration, "path", rewrite);
    rewriteField(configuration, "targetFilePath", rewrite);
    rewritePatchList(configuration, "paths", rewrite);
    forEachItem(configuration, "replacements", [&](Value& entry) { rewriteField(entry, "path", rewrite); });
    rewriteGenerator(configuration, rewrite, configuration["kind"].text() == "SecretGenerator");
}

ChartRequest chartRequestOf(const Value& entry, const Value& kustomization, const std::filesystem::path& folder) {
    const auto firstOf = [](const Value& one, const std::string& other) {
        return one.text().empty() ? other : one.text();
    };
    const std::string& name = entry["name"].text();
    ChartRequest request{.chart = folder / firstOf(kustomization["helmGlobals"]["chartHome"], "charts") / name,
                         .release = firstOf(entry["releaseName"], "release-name"),
                         .ns = firstOf(entry["namespace"], firstOf(kustomization["namespace"], "default"))};
    if (!entry["repo"].text().empty())
        request.chart = RemoteChart{entry["repo"].text(), name, entry["version"].text()};
    const std::string& merge = entry["valuesMerge"].text();
    if (entry["valuesInline"].isMap())
        request.values.emplace_back(writeYaml(entry["valuesInline"]));
    const std::string& file = entry["valuesFile"].text();
    if (merge == "merge")
        request.values.push_back(file.empty() ? HelmValues(ChartValuesFile{"values.yaml", true}) : folder / file);
    else if (!file.empty() && (merge != "replace" || request.values.empty()))
        request.values.emplace(request.values.begin(), folder / file);
    for (const Value& more : entry["additionalValuesFiles"].items())
        request.values.emplace_back(folder / more.text());
    return request;
}

} // namespace cutlist
