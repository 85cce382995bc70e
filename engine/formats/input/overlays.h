#pragma once

#include "formats/input/folders.h"

namespace cutlist {

/// Takes out the kustomizations and files that another kustomization includes. Throws InputError when those that are
/// left of one folder are the overlays of several environments.
void keepOverlays(Listing& listing, const std::vector<std::string>& paths, const Control& control);

} // namespace cutlist
