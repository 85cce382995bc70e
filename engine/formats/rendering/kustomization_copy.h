#pragma once

#include "formats/rendering/workshop.h"

namespace cutlist {

/// A kustomization as kustomize is given it. It is built from overlay/, and the repository's files are under
/// repository/. Each kustomization in it was written anew from what the walk understood, so the two cannot differ.
struct KustomizationCopy {
    FileSet files;
    std::vector<Omission> omissions; ///< The resources that were taken out.
    Findings notes;
    std::vector<std::string> otherInputs; ///< Files that were read for it, and are not in it.
    bool fetches = false;                 ///< It still names something remote.
};

struct WalkRules {
    bool keepsRemote = false;
    /// Whether to parse each manifest, and take out the broken ones. That is slow, and of use only once a build fails.
    bool checksManifests = false;
};

/// Follows every entry that names a file or a folder, since no flag keeps kustomize from fetching a URL or reading a
/// base elsewhere. Throws InputError.
KustomizationCopy copyKustomization(Workshop& workshop, const KustomizeRequest& request, WalkRules rules,
                                    const Control& control);
/// The same for an overlay on objects that are at hand.
KustomizationCopy copyObjects(Workshop& workshop, const std::vector<RenderedObject>& objects, const Value& overlay,
                              const Control& control);

} // namespace cutlist
