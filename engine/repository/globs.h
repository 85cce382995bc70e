#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cutlist::repo {

/// `*`, `?` and `[a-z]` stay within one name of the path, and `**` stands for any number of folders.
bool pathMatches(std::string_view pattern, std::string_view path);

/// The patterns that `{a,b}` stands for.
std::vector<std::string> alternativesOf(const std::string& pattern);

/// Whether a folder or file of the path is called so, or has it as a word: "prod" in `eu/pools-prod.yaml`.
bool pathHasWord(std::string_view path, std::string_view word);

} // namespace cutlist::repo
