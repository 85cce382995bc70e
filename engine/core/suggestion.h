#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cutlist {

/// `did you mean "x"?`
std::string didYouMean(std::string_view meant);
/// That for the candidate that `text` is a slip for, or else `otherwise`.
std::string suggestOr(std::string_view text, const std::vector<std::string>& candidates, std::string otherwise);

} // namespace cutlist
