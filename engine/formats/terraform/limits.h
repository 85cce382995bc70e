#pragma once

#include <cstddef>
#include <cstdint>

// What one root module may come to. docs/limits.md states each of these.
namespace cutlist::limit {

/// Of expressions within expressions, counting those that references lead to.
inline constexpr int terraformDepth = 200;
inline constexpr std::int64_t terraformSteps = 2'000'000;
/// Of modules and resources, with the copies that `count` and `for_each` make.
inline constexpr std::size_t terraformInstances = 20'000;

} // namespace cutlist::limit
