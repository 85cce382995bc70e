#pragma once

#include "core/control.h"
#include "core/finding.h"
#include "model/unread.h"

namespace cutlist {

/// A folder whose manifests exist only once a tool has rendered it.
struct Renderable {
    std::string folder;
    std::vector<std::string> command; ///< helm or kubectl, and its arguments.

    /// The command as one would type it.
    std::string commandLine() const;
    bool isChart() const { return command.front() == "helm"; }
    Unread asUnread(std::string reason, std::string remedy) const;
};

struct Listing {
    std::vector<std::string> files; ///< In reading order, each once.
    std::vector<Renderable> renderables;
    Findings notes; ///< About files that were skipped.
    std::vector<Unread> unread;
};

/// Opens folders into their manifests, by name, leaving out charts and kustomizations. Throws InputError.
Listing listInput(const std::vector<std::string>& paths, const Control& control = {});

/// The same for when nothing is to be rendered: each renderable is unread, or an InputError if
/// it was named itself or there is nothing else to read.
Listing listPlainInput(const std::vector<std::string>& paths, const Control& control = {});

} // namespace cutlist
