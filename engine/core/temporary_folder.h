#pragma once

#include <filesystem>

namespace cutlist {

/// A new folder for its owner alone, removed with all that it holds. Its path is absolute and has no link in it.
class TemporaryFolder {
public:
    /// Throws InputError.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

} // namespace cutlist
