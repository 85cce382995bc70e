#pragma once

#include "core/control.h"
#include "core/temporary_folder.h"
#include "formats/input/source.h"

#include <optional>

namespace cutlist {

/// A file of the working tree that the revision has otherwise, or lacks.
struct ChangedFile {
    std::string path; ///< As the working tree's own sources name it.
    std::string before;
    std::string after;
};

/// The files of one Git revision, in a temporary folder. They are read from Git's objects, so no hook, filter or fetch
/// runs, and the repository is not written to.
class RevisionCopy {
public:
    /// `path` is anywhere in the working tree, and need not exist. Throws InputError.
    RevisionCopy(const std::string& ref, const std::string& path, const Control& control = {});

    const std::string& commit() const { return m_commit; }
    const std::filesystem::path& top() const { return m_top; }
    const std::filesystem::path& workingTree() const { return m_workingTree; }

    /// Where a path of the working tree stands in the copy, whether or not it is there. Empty for any other path.
    std::optional<std::string> placeOf(const std::string& path) const;
    /// With each path of the copy in it spelt as that of the working tree.
    std::string asInWorkingTree(std::string text) const;
    Sources asInWorkingTree(Sources sources) const;

    /// The manifests, values, templates and Terraform files that were edited or added since.
    std::vector<ChangedFile> changedFiles(const Control& control = {}) const;

private:
    TemporaryFolder m_folder;
    std::filesystem::path m_top;
    std::filesystem::path m_workingTree;
    std::filesystem::path m_topAsGiven; ///< The working tree, absolute or relative as `path` was.
    std::string m_commit;
};

} // namespace cutlist
