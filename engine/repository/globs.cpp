#include "repository/globs.h"

#include "core/text.h"

#include <fnmatch.h>

#include <algorithm>

namespace cutlist::repo {

bool pathMatches(std::string_view pattern, std::string_view path) {
    const std::vector<std::string> names = split(path, '/');
    // Whether the pattern so far matches the first N names.
    std::vector<bool> matched(names.size() + 1);
    matched[0] = true;
    for (const std::string& part : split(pattern, '/')) {
        if (part.empty() || part == ".")
            continue;
        std::vector<bool> next(matched.size());
        for (std::size_t count = 0; count < next.size(); ++count)
            next[count] = part == "**" ? matched[count] || (count > 0 && next[count - 1])
                                       : count > 0 && matched[count - 1] &&
                                             fnmatch(part.c_str(), names[count - 1].c_str(), 0) == 0;
        matched = std::move(next);
    }
    return matched.back();
}

std::vector<std::string> alternativesOf(const std::string& pattern) {
    constexpr std::size_t most = 1000;
    std::vector<std::string> all{pattern};
    for (std::size_t index = 0; index < all.size() && all.size() < most;) {
        const std::string one = all[index];
        const std::size_t close = one.find('}');
        const std::size_t open = close == one.npos ? one.npos : one.rfind('{', close);
        if (open == one.npos) {
            ++index;
            continue;
        }
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
        for (const std::string& choice : split(one.substr(open + 1, close - open - 1), ','))
            all.push_back(one.substr(0, open) + choice + one.substr(close + 1));
    }
    return all;
}

bool pathHasWord(std::string_view path, std::string_view word) {
    const auto parts = [&](std::size_t at) {
        return at >= path.size() || std::string_view("/-_.").find(path[at]) != path.npos;
    };
    for (std::size_t at = 0; !word.empty() && (at = path.find(word, at)) != path.npos; ++at)
        if ((at == 0 || parts(at - 1)) && parts(at + word.size()))
            return true;
    return false;
}

} // namespace cutlist::repo
