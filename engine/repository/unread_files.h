#pragma once

#include "model/unread.h"

#include <filesystem>
#include <optional>

// Files that may run pods, in forms that are not read.
namespace cutlist::repo {

/// For Jsonnet, a template of manifests, Terraform in JSON, and a helmfile or kustomization without its folder.
std::optional<Unread> unreadIn(const std::filesystem::path& file);
/// By its name, as `pool.yaml.tftpl`.
bool isTemplate(const std::filesystem::path& file);

/// Its bytes up to the size of the largest object; none if it cannot be read.
std::string startOfFile(const std::filesystem::path& file);
/// A hash of a file's bytes, or of those of all files under a folder.
std::uint64_t contentOfFiles(const std::filesystem::path& path);

} // namespace cutlist::repo
