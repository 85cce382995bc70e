#pragma once

#include "formats/input/source.h"
#include "model/repository.h"

namespace cutlist {

/// How a source of a repository came to be deployed, and where it is written.
struct SourceProvenance {
    enum class Maker : std::uint8_t {
        File,      ///< The source is the file itself, byte for byte, and is edited and saved as any other.
        Adjusted,  ///< A plain file that was given a namespace or variables, or lost an object.
        Kustomize, ///< Built by kustomize.
        Helm,      ///< Rendered by Helm or helmfile.
        Terraform,
    };

    Maker maker = Maker::File;
    std::vector<Referrer> chain; ///< From the environment's root down; empty for what the root itself holds.
    /// Where findings point: the file, the template, or the referring object if neither is in the repository.
    Location place;
    /// The text of `place.file`, when that holds these objects as YAML; else its `text` is null.
    SourceFile written;
    std::vector<std::string> valuesFiles = {}; ///< Of a release, weakest first.
    bool keepsLines = false;                   ///< Its lines are those of `place.file`, from `place.line` on.
    /// The objects of `written`, by which lines are found when they are not kept. May be null.
    std::shared_ptr<const std::vector<Value>> objects = {};
    bool isFollowed = false; ///< What its HelmReleases and the like deploy is among the other sources, or unread.
};

/// Whether its text was made, and is no file's. Its path is then a name such as "<HelmRelease/web: deployment.yaml>".
inline bool isDerived(const SourceFile& file) {
    return file.provenance && file.provenance->maker != SourceProvenance::Maker::File;
}

/// The file that its findings name.
inline const std::string& placeOf(const SourceFile& file) {
    return isDerived(file) ? file.provenance->place.file : file.path;
}

/// For a file that is about to get another text, and must then not be saved over the one on disk.
void markAsAdjusted(SourceFile& file);

/// Whether a repository is followed through objects of this kind: those of Flux and Argo CD that deploy others.
bool isFollowedKind(std::string_view apiVersion, std::string_view kind);

} // namespace cutlist
