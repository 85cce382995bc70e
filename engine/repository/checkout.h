#pragma once

#include "core/value.h"
#include "formats/input/source.h"
#include "repository/file_names.h"
#include "repository/input.h"

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace cutlist::repo {

/// Whether `path` is `folder`, or lies under it. Both are absolute and normal.
bool isWithin(const fs::path& path, const fs::path& folder);
/// As `overlays` and `clusters` are.
bool holdsEnvironments(const fs::path& folder);

/// A folder of the input, and the repository around it, beyond which nothing is read. Paths are absolute. Any number
/// of threads may read through it.
class Checkout {
public:
    struct Entry {
        enum class Type : std::uint8_t { File, Folder, Outside, Other };

        fs::path path;
        Type type = Type::Other;
    };

    Checkout(std::string given, const InputOptions& options);

    const std::string& given() const { return m_given; }
    const fs::path& folder() const { return m_folder; }
    const fs::path& top() const { return m_top; }
    const std::vector<std::string>& remotes() const { return m_remotes; }

    /// From the folder that was given; "." for itself.
    std::string relative(const fs::path& path) const;
    /// As findings name it.
    std::string shown(const fs::path& path) const;
    /// The path with its links resolved, if it exists and is in the repository.
    std::optional<fs::path> resolve(const fs::path& path) const;
    /// The same for a path that counts from the top, as `referring` states it. Unless `fromTop`, the repository that
    /// the cluster sees may start at a sub-folder.
    std::optional<fs::path> locate(std::string_view path, const fs::path& referring, bool fromTop) const;

    /// Patterns, by the folder that they count from.
    using Exclusions = std::map<fs::path, std::vector<std::string>>;
    /// Whether that changed anything.
    bool exclude(const Exclusions& exclusions);
    bool isExcluded(const fs::path& path) const;

    /// By name, without hidden files. Throws InputError, also when too many have been listed.
    std::vector<Entry> entriesOf(const fs::path& folder) const;
    /// Calls `visit` for all that lies under a folder, and enters each folder for which it returns true, once.
    void walk(const fs::path& folder, const Control& control, const std::function<bool(const Entry&)>& visit) const;

    /// These read a file once. `read` throws InputError, and `documentsIn` gives none for a file that is bad.
    SourceFile read(const fs::path& file) const;
    std::shared_ptr<const std::vector<Value>> documentsIn(const fs::path& file) const;
    /// The first of them, or null.
    Value documentIn(const fs::path& file) const;

private:
    std::string m_given;
    fs::path m_folder;
    fs::path m_top;
    bool m_isPart = false; ///< The folder is plainly one environment of a larger repository.
    std::vector<std::string> m_remotes;
    Exclusions m_excluded;

    mutable std::mutex m_mutex;
    mutable std::map<std::string, SourceFile> m_texts;
    mutable std::map<std::string, std::shared_ptr<const std::vector<Value>>> m_documents;
};

} // namespace cutlist::repo
