#pragma once

#include "formats/input/source.h"
#include "model/project.h"
#include "model/repository.h"

// The way in: files, folders and whole repositories, as one cluster gets them.
namespace cutlist {

/// The command line's flags. Each overrides its field of the Scenario's `spec.sources`.
struct InputOptions {
    std::string environment; ///< A name or a root.
    std::map<std::string, std::string> variables;
    std::vector<std::string> exclude;
    bool render = false;    ///< Allows remote charts, remote bases and helmfile.
    std::string chartCache; ///< Empty for the user's.
    /// For a copy of a revision: its top, and the working tree whose Git remotes stand for it.
    std::string top;
    std::string workingTree;

    bool operator==(const InputOptions&) const = default;
};

/// There are several environments, and none of them was named.
class EnvironmentNeeded : public InputError {
public:
    EnvironmentNeeded(Location location, std::string message, std::string remedy, std::vector<ClusterEnvironment> all)
        : InputError(std::move(location), std::move(message), std::move(remedy)), environments(std::move(all)) {}

    std::vector<ClusterEnvironment> environments;
};

/// Those of the folders among `paths`, by name. Plain files have one, `default`. Throws InputError.
std::vector<ClusterEnvironment> listEnvironments(const std::vector<std::string>& paths, const InputOptions& options,
                                                 const Control& control = {});

/// The other environments that deploy this file too. It follows each of them, so it takes as long as opening them.
std::vector<std::string> environmentsSharing(const std::string& file, const std::vector<std::string>& paths,
                                             const InputOptions& options, const Control& control = {});

/// The text that the chosen environment deploys, and that of the other paths. What is bad within a folder is unread.
/// Throws EnvironmentNeeded, and any other InputError.
Sources openInput(const std::vector<std::string>& paths, const InputOptions& options, const Control& control = {});

/// The same as a project. It holds no whole file in memory unless there is something to follow or render.
Project readInput(const std::vector<std::string>& paths, const InputOptions& options, const Overrides& overrides = {},
                  const Control& control = {});

} // namespace cutlist
