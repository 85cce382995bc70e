#pragma once

#include "repository/roots.h"

namespace cutlist::repo {

/// One folder of the input: its environments, and what each of them deploys.
class FolderInput {
public:
    /// `named` are the choices of a Scenario that was given as a file; they replace the folder's. Throws InputError.
    FolderInput(const std::string& path, const InputOptions& options, const std::optional<Choices>& named,
                const Control& control);

    const std::vector<Root>& roots() const { return m_roots; }
    const Workspace& workspace() const { return m_workspace; }
    std::vector<ClusterEnvironment> environments() const;
    /// By its name or one of its folders; null when there is none. Throws EnvironmentNeeded if that leaves several.
    const Root* find(const std::string& wanted) const;
    /// The one that the flag or the Scenario names, or the only one. Another folder's environment `hint`s at it, and
    /// with `lenient` a lone environment is taken whatever was named. Throws InputError.
    const Root& choose(const std::string& hint, bool lenient);

    /// `joined` are the other paths of the input. Throws InputError.
    Followed open(const Root& root, const std::vector<fs::path>& joined);

private:
    std::vector<Choices> scenarios() const;
    /// A folder with no layout has the environments that its Terraform has variables for.
    void takeNameOfVariables(const std::string& environment);
    void adoptScenarioOf(const Root& root);
    [[noreturn]] void ask(const std::string& message, const std::vector<Root>& among) const;

    Workspace m_workspace;
    bool m_hasNamedScenario;
    Choices m_common;                 ///< Of the Scenario that speaks for the whole folder, if one does.
    std::vector<Choices> m_scenarios; ///< The nearest to the top first.
    std::vector<Root> m_roots;
};

} // namespace cutlist::repo
