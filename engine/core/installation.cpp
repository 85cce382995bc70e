#include "core/installation.h"

#include <cstdlib>
#include <filesystem>

#include <dlfcn.h>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

fs::path enginePath() {
    Dl_info library{};
    dladdr(reinterpret_cast<const void*>(&enginePath), &library);
    return library.dli_fname ? library.dli_fname : "";
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

std::string_view version() {
    return CUTLIST_VERSION;
}

std::string bundledDataFolder() {
    std::error_code ignored;
    const fs::path folder = fs::weakly_canonical(enginePath(), ignored).parent_path();
    // The library is in PREFIX/lib where it was built, and in PREFIX/libexec/cutlist once installed.
    const fs::path beside = folder.parent_path() / "share" / "cutlist";
    return (fs::is_directory(beside, ignored) ? beside : folder.parent_path().parent_path() / "share" / "cutlist")
        .string();
}

std::string userDataFolder() {
    fs::path base = environmentPath("XDG_DATA_HOME");
    if (base.empty())
        base = environmentPath("HOME") / ".local" / "share";
    return (base / "cutlist").string();
}

} // namespace cutlist
