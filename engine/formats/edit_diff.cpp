#include "formats/edit_diff.h"

#include "core/text_diff.h"
#include "formats/editing.h"

namespace cutlist {

std::string diffOfEdits(const Sources& sources, const Edits& edits) {
    const Sources edited = applyEdits(sources, edits);
    std::string diff;
    for (std::size_t index = 0; index < edited.files.size(); ++index) {
        const SourceFile& after = edited.files[index];
        const std::string* before = index < sources.files.size() ? sources.files[index].text.get() : nullptr;
        if (before != after.text.get())
            diff += unifiedDiff(before ? std::string_view(*before) : "", *after.text, after.path, after.path);
    }
    return diff;
}

} // namespace cutlist
