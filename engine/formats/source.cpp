#include "formats/source.h"

#include "formats/folders.h"
#include "formats/text/input_file.h"

namespace cutlist {

Sources openSources(const std::vector<std::string>& paths, const Control& control) {
    Listing listing = listPlainInput(paths, control);
    Sources sources{.notes = std::move(listing.notes)};
    for (const std::string& path : listing.files)
        sources.files.push_back(InputFile(path).readAll(control));
    return sources;
}

} // namespace cutlist
