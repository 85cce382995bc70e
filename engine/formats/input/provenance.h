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
    /// For Terraform: the line of `place.file` for each line of the source, or empty.
    std::vector<int> lines = {};
};

/// Whether its text was made, and is no file's. Its path is then a name such as "<HelmRelease/web: deployment.yaml>".
inline bool isDerived(const SourceFile& file) {
    return file.provenance && file.provenance->maker != SourceProvenance::Maker::File;
}

} // namespace cutlist
