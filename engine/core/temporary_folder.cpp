#include "core/temporary_folder.h"

#include "core/finding.h"

#include <cerrno>
#include <cstdlib>

namespace cutlist {

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::filesystem::path parent = std::filesystem::temp_directory_path(error);
    if (!error)
        parent = std::filesystem::canonical(parent, error);
    std::string pattern = (parent / "cutlist-XXXXXX").string();
    if (!error && !mkdtemp(pattern.data()))
        error.assign(errno, std::generic_category());
    if (error)
        throw InputError({}, "cannot make a temporary folder: " + error.message(),
                         "set TMPDIR to a folder that you can write to");
    m_path = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

} // namespace cutlist
