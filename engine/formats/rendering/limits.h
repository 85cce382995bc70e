#pragma once

#include <chrono>
#include <cstddef>

// What one render may come to. docs/limits.md states each of these.
namespace cutlist::limit {

inline constexpr std::chrono::seconds renderTime{60};
inline constexpr std::chrono::seconds remoteRenderTime{300};
inline constexpr std::size_t renderOutputBytes = std::size_t{128} << 20;
inline constexpr std::size_t renderFileBytes = std::size_t{64} << 20;
inline constexpr std::size_t renderInputBytes = std::size_t{512} << 20;
inline constexpr std::size_t renderInputFiles = 50'000;
/// Of kustomizations within kustomizations, and of charts within charts.
inline constexpr int renderDepth = 40;

} // namespace cutlist::limit
