#pragma once

#include "support/paths.h"

#include <filesystem>

// Tests pin prices on a catalog that never changes, so that new bundled prices break none. Under ctest it is also in
// the user's data folder, where the program and `loadCatalog({}, ...)` look first.
namespace cutlist::test {

inline std::string frozenCatalogFolder() {
    return sourcePath("tests/reference/catalog");
}

/// For a test that sets its own XDG_DATA_HOME.
inline void installFrozenCatalog(const std::filesystem::path& dataHome) {
    std::filesystem::create_directories(dataHome / "cutlist");
    std::filesystem::copy(frozenCatalogFolder(), dataHome / "cutlist" / "catalogs");
}

} // namespace cutlist::test
