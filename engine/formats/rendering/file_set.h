#pragma once

#include "core/value.h"

#include <filesystem>
#include <map>

namespace cutlist {

/// The files that a program is given. It runs on a copy of these, never on the repository, so it reads only what was
/// checked, writes nothing there, and their fingerprint stands for all that it can see.
class FileSet {
public:
    struct File {
        std::string bytes;
        std::string source; ///< The repository's file that it stands for, if any.
    };

    /// `name` is relative, and has no `..`. Throws InputError past the limits.
    void put(const std::string& name, std::string bytes, std::string source = {});
    void remove(const std::string& name) { m_files.erase(name); }
    /// Null when there is none.
    const File* find(const std::string& name) const;
    const std::map<std::string, File>& files() const { return m_files; }

    /// Each once, in order.
    std::vector<std::string> sources() const;
    std::string fingerprint() const;
    /// Throws InputError.
    void writeTo(const std::filesystem::path& folder) const;

private:
    std::map<std::string, File> m_files;
    std::size_t m_bytes = 0;
};

/// The documents of a YAML or JSON file, however it was saved. Throws InputError.
std::vector<Value> documentsOf(const std::string& name, std::string bytes);
/// The first of them, or null.
Value firstDocumentOf(const std::string& name, std::string bytes);

} // namespace cutlist
