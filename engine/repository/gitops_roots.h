#pragma once

#include "repository/roots.h"

// The roots of Flux and Argo CD, which are found by following each candidate to see what it reaches.
namespace cutlist::repo {

std::vector<Root> fluxRoots(Workspace& workspace);
/// Flux with folders of other names. Without this, each kustomization that it deploys would pass for an environment.
std::vector<Root> unusualFluxRoots(Workspace& workspace);
std::vector<Root> argoRoots(Workspace& workspace);

/// The first steps of such a root.
Lead startOfGitOps(const Root& root, const Workspace& workspace);

} // namespace cutlist::repo
