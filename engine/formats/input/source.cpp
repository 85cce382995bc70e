#include "formats/input/source.h"

#include "formats/text/input_file.h"

namespace cutlist {

Sources openSources(const std::vector<std::string>& paths, const Control& control) {
    Sources sources;
    for (const std::string& path : paths)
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
