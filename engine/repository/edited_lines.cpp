#include "repository/edited_lines.h"

#include "core/text.h"
#include "core/text_diff.h"

#include <algorithm>
#include <cctype>

namespace cutlist {
namespace {

/// Each with its line break.
std::vector<std::string_view> wholeLinesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// `joiners` are the marks that go on a word, besides letters and digits.
bool hasWord(std::string_view text, std::string_view word, std::string_view joiners = "._-") {
    const auto goesOn = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                    joiners.find(text[at]) != std::string_view::npos);
    };
    for (std::size_t at = text.find(word); !word.empty() && at != std::string_view::npos; at = text.find(word, at + 1))
        if (!(at > 0 && goesOn(at - 1)) && !goesOn(at + word.size()))
            return true;
    return false;
}

bool isNamedBy(const SourceProvenance& provenance, const std::filesystem::path& file) {
    const auto isIt = [&](const std::string& other) {
        return std::filesystem::path(other).lexically_normal() == file.lexically_normal();
    };
    return isIt(provenance.place.file) || std::ranges::any_of(provenance.valuesFiles, isIt) ||
           std::ranges::any_of(provenance.chain,
                               [&](const Referrer& referrer) { return isIt(referrer.location.file); });
}

} // namespace

EditedLines::EditedLines(const std::vector<ChangedFile>& changed, const RepositoryFacts* facts) {
    for (const ChangedFile& file : changed) {
        const auto names = [&](const ClusterEnvironment& environment) {
            return hasWord(file.path, environment.name, "");
        };
        const bool isOurs = facts && names({facts->chosen});
        if (facts && !isOurs && std::ranges::any_of(facts->environments, names))
            continue;
        const std::vector<std::string_view> was = wholeLinesOf(file.before);
        const std::vector<std::string_view> is = wholeLinesOf(file.after);
        const auto same = [&](std::size_t old, std::size_t now) { return trim(was[old]) == trim(is[now]); };
        for (const Difference& part : findDifferences(was.size(), is.size(), same)) {
            const std::string_view replaced =
                part.oldBegin == part.oldEnd ? std::string_view()
                                             : std::string_view(was[part.oldBegin].begin(), was[part.oldEnd - 1].end());
            for (std::size_t index = part.newBegin; index < part.newEnd; ++index)
                if (!trim(is[index]).starts_with('#'))
                    m_lines.push_back({&file, static_cast<int>(index) + 1, is[index], replaced, isOurs});
        }
    }
}

std::optional<Location> EditedLines::behind(std::string_view key, std::string_view before, std::string_view after,
                                            const std::string& objectName, const SourceProvenance& provenance) const {
    // "replicas" is often set by "replicaCount".
    const std::string stem = lowerCase(key.substr(0, key.size() - (key.ends_with('s') ? 1 : 0)));
    std::optional<Location> best;
    int bestScore = 1;
    for (const Line& line : m_lines) {
        if (!hasWord(line.text, after))
            continue;
        const int score = 4 * isNamedBy(provenance, line.file->path) + 2 * hasWord(line.replaced, before) +
                          2 * (lowerCase(line.text).find(stem) != std::string::npos) + line.namesEnvironment +
                          hasWord(line.file->path, objectName, "") + hasWord(line.file->after, objectName);
        if (score > bestScore) {
            bestScore = score;
            best = {line.file->path, line.number};
        }
    }
    return best;
}

} // namespace cutlist
