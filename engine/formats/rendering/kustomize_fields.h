#pragma once

#include "formats/rendering/requests.h"

// What the fields of a kustomization name. Keys match as Go matches them, whatever their case.
namespace cutlist {

/// The values of a map under that key. Each spelling of it is one.
std::vector<Value*> fieldsNamed(Value& map, std::string_view key);
/// Removes them, and gives the items of their lists.
std::vector<Value> takeItems(Value& map, std::string_view key);

/// Whether kustomize would fetch it, even if a folder has that name.
bool isRemoteEntry(std::string_view entry);
/// Whether an entry of `patchesStrategicMerge` or `transformers` is YAML, and no path.
bool isInlineEntry(const std::string& entry);

/// Gives the path that is to stand in the place of another, or nothing to take the entry out.
using PathRewriter = std::function<std::optional<std::string>(const std::string& path, bool holdsSecret)>;

/// Each path of a file that a kustomization loads, apart from its resources, components, plug-ins and charts.
void rewriteFilePaths(Value& kustomization, const PathRewriter& rewrite);
/// The same for the configuration of a built-in generator or transformer.
void rewritePluginPaths(Value& configuration, const PathRewriter& rewrite);

/// What an entry of `helmCharts` asks of Helm, in a kustomization that stands in `folder`.
ChartRequest chartRequestOf(const Value& entry, const Value& kustomization, const std::filesystem::path& folder);

} // namespace cutlist
