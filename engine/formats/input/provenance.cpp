#include "formats/input/provenance.h"

#include "model/origin.h"

namespace cutlist {

void markAsAdjusted(SourceFile& file) {
    SourceProvenance provenance = file.provenance ? *file.provenance : SourceProvenance();
    provenance.maker = SourceProvenance::Maker::Adjusted;
    provenance.place = {file.path, 1};
    provenance.written = {file.path, file.text, file.encoding};
    provenance.keepsLines = true;
    file.provenance = std::make_shared<const SourceProvenance>(std::move(provenance));
    file.path = "<" + file.path + ">";
}

bool isFollowedKind(std::string_view apiVersion, std::string_view kind) {
    const std::string_view group = apiGroupOf(apiVersion);
    return (group == "kustomize.toolkit.fluxcd.io" && kind == "Kustomization") ||
           (group == "helm.toolkit.fluxcd.io" && kind == "HelmRelease") ||
           (group == "argoproj.io" && (kind == "Application" || kind == "ApplicationSet"));
}

} // namespace cutlist
