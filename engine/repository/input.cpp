#include "repository/input.h"

#include "formats/input/read_project.h"
#include "formats/input/render.h"

namespace cutlist {

std::vector<ClusterEnvironment> listEnvironments(const std::vector<std::string>&, const InputOptions&, const Control&) {
    return {{"default", ".", ""}};
}

Sources openInput(const std::vector<std::string>& paths, const InputOptions& options, const Control& control) {
    return options.render ? renderSources(paths, control) : openSources(paths, control);
}

Project readInput(const std::vector<std::string>& paths, const InputOptions& options, const Overrides& overrides,
                  const Control& control) {
    return options.render ? readProject(openInput(paths, options, control), overrides, control)
                          : readProject(paths, overrides, control);
}

} // namespace cutlist
