#include "formats/rendering/helmfile_copy.h"

#include "formats/input/limits.h"
#include "formats/rendering/helmfile_state.h"

namespace cutlist {

HelmfileCopy::HelmfileCopy(const Fence& fence, const Control& control) {
    for (const Fence::File& file : fence.filesUnder(fence.top(), Fence::Strays::Skip)) {
        control.throwIfCancelled();
        if (!file.name.ends_with("values.schema.json") && file_size(file.real) <= limit::objectBytes)
            files.put("repository/" + file.name, fence.read(file.real), fence.nameOf(file.real));
    }
    fingerprint = files.fingerprint();
    for (const auto& [name, file] : files.files()) {
        if (file.bytes.find("releases") != file.bytes.npos || file.bytes.find("bases:") != file.bytes.npos)
            stateFolders.insert(std::filesystem::path(name).parent_path());
        if (hasPostRenderer(file.bytes))
            notes.push_back({Severity::Warning,
                             "post-renderer-not-run",
                             file.source + " has a post-renderer, which is a program and is not run",
                             "if it changes pods, give the output of `helmfile template` in the helmfile's place",
                             {}});
    }
}

const std::filesystem::path& HelmfileCopy::folder() {
    const auto write = [this] {
        FileSet disarmed;
        for (const auto& [name, file] : files.files())
            disarmed.put(name, disarmHelmfile(name, file.bytes));
        auto made = std::make_unique<TemporaryFolder>();
        disarmed.writeTo(made->path() / "files");
        return made;
    };
    return m_folder.get({}, write)->path();
}

} // namespace cutlist
