#pragma once

#include "formats/export/export.h"

namespace cutlist {

/// exportObjects(), with the errors that reading and the checks find. Throws InputError for input that cannot be
/// planned, too.
Export exportProject(const Sources& sources, const ExportOptions& options = {}, const Control& control = {});

} // namespace cutlist
