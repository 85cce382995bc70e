#include "repository/helmfile_roots.h"

#include "core/text.h"
#include "repository/globs.h"
#include "repository/unread_files.h"

#include <algorithm>

namespace cutlist::repo {
namespace {

/// What stands one level under a top-level key, line by line: a helmfile is a template, and does not parse.
std::vector<std::string> linesUnder(const std::string& text, std::string_view key) {
    std::vector<std::string> lines;
    bool inside = false;
    std::size_t level = 0;
    for (const std::string& line : split(text, '\n')) {
        const std::string_view content = trim(std::string_view(line).substr(0, line.find(" #")));
        const std::size_t indent = line.find_first_not_of(' ');
        if (content.empty() || content.starts_with('#') || content.starts_with("{{"))
            continue;
        if (indent == 0 && !content.starts_with("- ")) {
            inside = content.starts_with(key);
            level = std::string::npos;
        } else if (inside && (level = std::min(level, indent)) == indent) {
            lines.emplace_back(content);
        }
    }
    return lines;
}

std::string unquoted(std::string_view text) {
    std::string bare(trim(text));
    std::erase_if(bare, [](char c) { return c == '"' || c == '\''; });
    return bare;
}

/// With the bases that it names, or the files of a `helmfile.d`.
std::string textOfHelmfile(const fs::path& helmfile, const Checkout& checkout) {
    std::vector<fs::path> files{helmfile};
    if (std::error_code error; fs::is_directory(helmfile, error))
        for (const Checkout::Entry& entry : checkout.entriesOf(helmfile))
            if (entry.type == Checkout::Entry::Type::File)
                files.push_back(entry.path);
    std::string all;
    for (const fs::path& file : files) {
        const std::string text = startOfFile(file);
        all += text + "\n";
        for (const std::string& line : linesUnder(text, "bases:"))
            if (const auto base = checkout.resolve(file.parent_path() / unquoted(line.substr(1))))
                all += startOfFile(*base) + "\n";
    }
    return all;
}

} // namespace

std::vector<Root> helmfileRoots(Workspace& workspace) {
    std::map<fs::path, std::string> texts;
    for (const fs::path& helmfile : workspace.survey.helmfiles)
        texts[helmfile] = textOfHelmfile(helmfile, workspace.checkout);
    std::vector<Root> roots;
    for (const auto& [helmfile, text] : texts) {
        const fs::path& path = helmfile;
        const bool isPart = std::ranges::any_of(texts, [&](const auto& other) {
            return std::ranges::any_of(linesUnder(other.second, "helmfiles:"), [&](const std::string& line) {
                const std::string pattern = unquoted(line.substr(line.starts_with("- path:") ? 7 : 1));
                return other.first != path &&
                       pathMatches(pattern, path.lexically_relative(other.first.parent_path()).string());
            });
        });
        std::set<std::string> keys;
        for (const std::string& line : linesUnder(text, "environments:"))
            if (line.find(':') != std::string::npos && !line.starts_with("<<"))
                keys.insert(unquoted(line.substr(0, line.find(':'))));
        for (const std::string& key : isPart         ? std::set<std::string>()
                                      : keys.empty() ? std::set<std::string>{"default"}
                                                     : keys) {
            roots.push_back(rootAt(Layout::Helmfile, helmfile.parent_path(), key));
            roots.back().file = helmfile;
        }
    }
    return roots;
}

} // namespace cutlist::repo
