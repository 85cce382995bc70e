#pragma once

#include "model/unread.h"

#include <filesystem>

// Files that may run pods, in forms that are not read.
namespace cutlist {

/// What a Terraform file, a helmfile, a kustomization, a Jsonnet file or a template deploys. Empty for any other file.
std::vector<Unread> unreadIn(const std::filesystem::path& file);
/// By its name, as `pool.yaml.tftpl`.
bool isTemplate(const std::filesystem::path& file);
/// Throws InputError for a file of Terraform's.
void refuseTerraform(const std::filesystem::path& file);
/// The `values-prod.yaml` and the like of a chart, which rendering it with its defaults leaves out.
std::vector<Unread> unusedValuesOf(const std::filesystem::path& chart);

/// A hash of a file's bytes, or of those of all files under a folder.
std::uint64_t contentOfFiles(const std::filesystem::path& path);

} // namespace cutlist
