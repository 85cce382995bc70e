#pragma once

#include "formats/input/source.h"

namespace cutlist {

/// Whether any of the paths is, or holds, a Helm chart or a kustomization.
bool needsRendering(const std::vector<std::string>& paths, const Control& control = {});

/// Like openSources, but it runs `helm template` or `kubectl kustomize` on each such folder. These tools may fetch
/// from the network, so call it only when the user asks. Their output follows the plain files, under a name such as
/// "<helm template ./chart>", which is no path to save to. Throws InputError.
Sources renderSources(const std::vector<std::string>& paths, const Control& control = {});

} // namespace cutlist
