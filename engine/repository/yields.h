#pragma once

#include "repository/workspace.h"

namespace cutlist::repo {

/// What one step came to.
struct Yield {
    struct Source {
        SourceFile file; ///< With no text, it is a plain file that is yet to be read.
        fs::path origin; ///< Empty when that is not in the repository.
    };

    std::vector<Source> sources;
    std::vector<Deployer> deployers;
    std::vector<Document> lookedUp;
    std::vector<Unread> unread;
    Findings notes;
    std::vector<ChartRelease> releases;
    std::vector<std::pair<std::string, TemplatedObject>> templated; ///< Each with its template.
    std::vector<fs::path> read;                                     ///< Files that objects or values came from.
    std::set<std::string> valuesTaken;                              ///< Keys of the Scenario's `values`.
    int hooks = 0;
    bool hasObjects = false; ///< Beyond deployers and harmless kinds.
    bool hasPools = false;
    bool rendered = false;
};

/// Reads or renders the works of a step. What fails is unread. Any number of threads may call it at once.
Yield yieldOf(const Step& step, const Workspace& workspace, const Control& control);

} // namespace cutlist::repo
