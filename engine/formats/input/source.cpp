#include "formats/input/source.h"

#include "formats/input/folders.h"
#include "formats/text/input_file.h"

namespace cutlist {

Sources openSources(const std::vector<std::string>& paths, const Control& control) {
    Listing listing = listPlainInput(paths, control);
    Sources sources{.notes = std::move(listing.notes), .unread = std::move(listing.unread)};
    for (const std::string& path : listing.files)
        sources.files.push_back(InputFile(path).readAll(control));
    return sources;
}

SourceFile joinSources(const Sources& sources) {
    if (sources.files.size() == 1)
        return sources.files.front();
    std::string text;
    for (const SourceFile& file : sources.files) {
        if (!text.empty())
            text += std::string(text.ends_with('\n') ? "" : "\n") + (file.text->starts_with("---") ? "" : "---\n");
        text += *file.text;
    }
    return sourceFromText("", std::move(text));
}

} // namespace cutlist
