#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

// What a file is taken for, by its name and its first lines.
namespace cutlist::repo {

namespace fs = std::filesystem;

/// Hidden entries, and the packages of other languages.
bool isPassedOver(std::string_view name);

bool hasManifestName(const fs::path& file);
bool looksLikeManifest(const fs::path& file, std::string_view text);
bool isTerraformName(const fs::path& file);
bool isHelmfileName(const fs::path& path);
bool isKustomizationName(const fs::path& file);

std::optional<fs::path> kustomizationFileIn(const fs::path& folder);
/// The kustomization of an export only lists the files beside it.
bool isExportIndex(const fs::path& file);

} // namespace cutlist::repo
