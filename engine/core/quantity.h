#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cutlist {

inline constexpr std::int64_t mebibyte = std::int64_t{1} << 20;
inline constexpr std::int64_t gibibyte = std::int64_t{1} << 30;
/// The largest amount that is read: a pebibyte, so that the sum over any one node fits 64 bits.
inline constexpr std::int64_t maxQuantity = std::int64_t{1} << 50;

/// Reads a Kubernetes quantity ("500m", "1.5Gi", "1e3") as an amount of `resource`, rounded up.
/// Empty when it is malformed or past maxQuantity.
std::optional<std::int64_t> parseQuantity(std::string_view resource, std::string_view text);
/// Whether the text has the form of a quantity, however large.
bool isQuantity(std::string_view text);
/// The shortest exact Kubernetes spelling: "500m", "8Gi".
std::string writeQuantity(std::string_view resource, std::int64_t amount);
/// Whether amounts of the resource are bytes.
bool isByteSized(std::string_view resource);

} // namespace cutlist
