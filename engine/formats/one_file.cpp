#include "formats/one_file.h"

#include "core/files.h"
#include "formats/export/without_secrets.h"
#include "formats/export/writing.h"

#include <filesystem>

namespace cutlist {

Findings saveAsOneFile(const Sources& sources, const std::string& path, const Control& control) {
    if (std::error_code missing;
        sources.files.size() == 1 && std::filesystem::equivalent(path, sources.files.front().path, missing)) {
        writeFile(path, encodeSource(sources.files.front()));
        return {};
    }
    refuseToOverwrite(path, sources);
    const SafeSources safe = withoutSecrets(sources, control);
    writeFile(path, encodeSource(joinSources(safe.sources)), FileAccess::Private);
    return safe.findings;
}

} // namespace cutlist
