#include "formats/one_file.h"

#include "core/files.h"
#include "formats/export/without_secrets.h"
#include "formats/export/writing.h"
#include "formats/proof.h"

namespace cutlist {

Findings saveAsOneFile(const Sources& sources, const std::string& path, const Control& control) {
    const SafeSources safe = withoutSecrets(sources, control);
    if (!safe.findings.empty() || sources.files.size() > 1)
        refuseToOverwrite(path, sources);
    writeFile(path, encodeSource(joinSources(safe.sources)));
    return safe.findings;
}

} // namespace cutlist
