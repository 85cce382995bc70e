#pragma once

#include "core/value.h"

#include <cstdint>
#include <string_view>

namespace cutlist {

/// Whether the object bears the marks of an API server.
bool isFromCluster(const Value& object);
/// A hash of what an object asks for: not of its status, what a server adds, or the order of its keys.
std::uint64_t contentOf(const Value& object);
/// A hash that is the same on every machine. `before` is that of the text that precedes this.
std::uint64_t contentOfText(std::string_view text, std::uint64_t before = 0);
/// Spreads the bits, so that hashes can be added up.
std::uint64_t mixed(std::uint64_t hash);

} // namespace cutlist
