#pragma once

#include "formats/rendering/fence.h"
#include "formats/terraform/datum.h"
#include "formats/terraform/syntax.h"
#include "formats/terraform/terraform.h"

#include <set>

namespace cutlist::hcl {

/// The .tf files of one folder.
struct ModuleSource {
    std::vector<Block> blocks;                ///< With those of override files laid over them.
    std::map<std::string, std::size_t> named; ///< Such as "variable.size", "local.tags" or "data.template_file.pool".
    std::vector<Unread> unread;               ///< The files that could not be read.

    /// Null when there is none.
    const Block* find(const std::string& name) const;
};

/// What the modules under one root module share: the way to the files, `--set`, and the limits. Throws InputError.
class Root {
public:
    Root(const TerraformRequest& request, const Control& control);

    /// One level of an evaluation, for as long as it lives.
    class Step {
    public:
        explicit Step(Root& root);
        Step(const Step&) = delete;
        ~Step() { --m_root.m_depth; }

    private:
        Root& m_root;
    };
    /// What looking for a file counts as, in bytes.
    static constexpr std::size_t fileCost = 2048;
    /// Counts work on so many bytes.
    void charge(std::size_t bytes);
    bool isSpent() const;

    const TerraformRequest& request() const { return m_request; }
    /// The root module's real folder, from which Terraform counts every path.
    const std::filesystem::path& folder() const { return m_folder; }
    std::filesystem::path resolve(const std::string& path) const { return m_fence.resolve(m_folder / path); }
    /// A real path as the caller would name it.
    std::string shown(const std::filesystem::path& real) const;

    /// What `--set` gives for something that only Terraform knows, or else an unknown.
    Datum reference(const std::string& name) const;

    const ModuleSource& moduleIn(const std::filesystem::path& real);
    bool hasFile(const std::string& path) const;
    Datum textOf(const std::string& path);
    /// Terraform's `fileset`.
    Datum filesMatching(const std::string& path, const std::string& pattern);
    /// As the caller would name it.
    std::filesystem::path chartAt(const std::string& path);
    /// All that were read, as the caller would name them.
    std::vector<std::string> inputs() const { return {m_inputs.begin(), m_inputs.end()}; }

private:
    const TerraformRequest& m_request;
    const Control& m_control;
    Fence m_fence;
    std::filesystem::path m_shownFolder, m_folder;
    std::map<std::filesystem::path, ModuleSource> m_modules;
    std::set<std::string> m_inputs;
    std::int64_t m_steps = 0;
    int m_depth = 0;
};

/// A file's bytes as the parsers take them.
std::string normalText(const std::string& path, std::string bytes);
/// The `source` of a module block, if that is a folder. Else empty.
std::string localSourceOf(const Block& block);

} // namespace cutlist::hcl
