#pragma once

#include "repository/yields.h"

namespace cutlist::repo {

/// Where to start, and what to keep.
struct Course {
    Lead start;
    /// As Step::cluster has it. With none, only what may lead to other folders is read, for whichever cluster.
    std::optional<std::string> cluster = "";
    std::set<std::string> clusters = {""}; ///< All that are environments of this root.
    /// Whether a first render is dropped once a deployer is found to render the same. Otherwise the deployer's is.
    bool startGivesWay = true;
};

struct Followed {
    Yield yield;                    ///< Of all steps, with no deployers left.
    std::set<fs::path> reached;     ///< What deployers deploy or name.
    std::set<fs::path> started;     ///< What the first steps read.
    std::set<std::string> clusters; ///< Those that get more than Applications.
};

/// Follows deployers until nothing new appears, a wave of steps at a time and each wave in parallel.
Followed follow(const Course& course, Workspace& workspace);

/// Tells the workspace's OwnAddress of the sources that these steps' deployers name.
void learnOwnAddress(const std::vector<Step>& steps, Workspace& workspace);

} // namespace cutlist::repo
