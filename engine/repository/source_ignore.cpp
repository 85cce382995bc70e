#include "repository/source_ignore.h"

#include "core/text.h"
#include "repository/globs.h"

namespace cutlist::repo {
namespace {

/// As in `.gitignore`, the last pattern that matches decides. Unlike Git, Flux looks into a folder that is ignored.
std::optional<bool> isIgnoredBy(const std::string& patterns, const fs::path& file, const fs::path& folder) {
    std::optional<bool> ignored;
    for (const std::string& line : split(patterns, '\n')) {
        std::string pattern(trim(line));
        if (pattern.empty() || pattern.starts_with('#'))
            continue;
        const bool keeps = pattern.starts_with('!');
        pattern.erase(0, keeps ? 1 : 0);
        const bool anchored = pattern.find('/') < pattern.size() - 1;
        if (pathMatches((anchored ? "" : "**/") + pattern + (pattern.ends_with('/') ? "*/**" : "/**"),
                        file.lexically_relative(folder).string()))
            ignored = !keeps;
    }
    return ignored;
}

} // namespace

const std::string& SourceIgnore::patternsIn(const fs::path& folder) {
    const auto [place, isNew] = m_patterns.try_emplace(folder);
    if (std::error_code error; isNew && fs::is_regular_file(folder / ".sourceignore", error))
        place->second = *m_checkout.read(folder / ".sourceignore").text;
    return place->second;
}

bool SourceIgnore::hides(const fs::path& file) {
    std::optional<bool> ignored = isIgnoredBy(m_stated, file, m_top);
    for (fs::path folder = file.parent_path();
         !ignored && isWithin(folder, m_checkout.top()) && folder.has_relative_path(); folder = folder.parent_path())
        ignored = isIgnoredBy(patternsIn(folder), file, folder);
    m_hasHidden = m_hasHidden || ignored.value_or(false);
    return ignored.value_or(false);
}

} // namespace cutlist::repo
