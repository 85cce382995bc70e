#pragma once

#include "formats/input/provenance.h"
#include "model/origin.h"

namespace cutlist {

/// A change to a rendered object that no file can take. It stays a what-if.
struct TriedChange {
    ObjectId object;
    std::shared_ptr<const SourceProvenance> provenance;
    std::string reason; ///< A sentence, with what to do.
    std::string patch;  ///< To copy: an entry for a kustomization's `patches`, or else the difference.
};

struct PlacedChanges {
    std::vector<SourceFile> files; ///< Files of the repository that stand behind rendered objects, with their new text.
    std::vector<TriedChange> tried;
};

/// Where the differences between two states of the derived sources belong. A field is written to its file when that
/// file states the value that was rendered. Sources that are files themselves are left to the caller.
PlacedChanges placeChanges(const Sources& opened, const Sources& edited);

/// `fresh`, a later opening, with those differences made again in its derived sources. `lost` gets the objects in which
/// one no longer fits.
Sources carryChanges(const Sources& opened, const Sources& edited, Sources fresh, std::vector<ObjectId>& lost);

} // namespace cutlist
