#pragma once

#include <cstddef>
#include <cstdint>

// What input may come to. docs/limits.md states each of these.
namespace cutlist::limit {

inline constexpr std::uint64_t fileBytes = std::uint64_t{4} << 30;
/// Of one document, or one item of a List.
inline constexpr std::size_t objectBytes = std::size_t{16} << 20;
inline constexpr std::size_t objectValues = 1'000'000;
inline constexpr std::size_t mapKeys = 100'000;
inline constexpr std::size_t nesting = 100;
/// The memory that a file's aliases may expand to, beyond `aliasGrowth` times the file's own size.
inline constexpr std::size_t aliasBytes = std::size_t{64} << 20;
inline constexpr std::size_t aliasGrowth = 4;
inline constexpr std::size_t objects = 1'000'000;
/// Documents and list items that are no Kubernetes object.
inline constexpr std::size_t strayDocuments = 10'000;
inline constexpr std::size_t resourceNames = 1000;
inline constexpr std::size_t folderEntries = 200'000;
/// A larger file is taken for a dump: it is streamed as it stands, and nothing in it is followed.
inline constexpr std::size_t followedBytes = std::size_t{32} << 20;
/// The Kustomizations, HelmReleases and Applications of an environment, and how deep they may nest.
inline constexpr std::size_t deployers = 20'000;
inline constexpr std::size_t followedDepth = 20;
/// Of all the files of a Git revision.
inline constexpr std::uint64_t revisionBytes = std::uint64_t{4} << 30;

} // namespace cutlist::limit
