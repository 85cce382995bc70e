#pragma once

#include <string>
#include <string_view>

namespace cutlist {

std::string_view version();
/// The folder with `catalogs/` and `examples/`. It is found from the engine's own place, so an installation can move.
std::string bundledDataFolder();
/// Where refreshed catalogs, recovery files and rollback records go. It may not exist yet.
std::string userDataFolder();

} // namespace cutlist
