#include "core/suggestion.h"

#include "core/text.h"

#include <fmt/core.h>

namespace cutlist {

std::string didYouMean(std::string_view meant) {
    return fmt::format("did you mean \"{}\"?", meant);
}

std::string suggestOr(std::string_view text, const std::vector<std::string>& candidates, std::string otherwise) {
    const auto near = nearest(text, candidates);
    return near ? didYouMean(*near) : std::move(otherwise);
}

} // namespace cutlist
