#include "model/labels.h"

#include <algorithm>

namespace cutlist {
namespace {

bool isAlphanumeric(char character) {
    return (character >= '0' && character <= '9') || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

bool isDomain(std::string_view text) {
    return !text.empty() && isAlphanumeric(text.front()) && isAlphanumeric(text.back()) &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos;
}

} // namespace

std::string_view valueOf(const Labels& labels, std::string_view key) {
    const auto found = labels.find(key);
    return found == labels.end() ? std::string_view() : found->second;
}

bool isLabelValue(std::string_view text) {
    return text.empty() ||
           (text.size() <= 63 && isAlphanumeric(text.front()) && isAlphanumeric(text.back()) &&
            std::ranges::all_of(text, [](char c) { return isAlphanumeric(c) || c == '-' || c == '_' || c == '.'; }));
}

bool isLabelKey(std::string_view key) {
    const std::size_t slash = key.find('/');
    const std::string_view name = key.substr(slash + 1);
    return !name.empty() && isLabelValue(name) && (slash == std::string_view::npos || isDomain(key.substr(0, slash)));
}

} // namespace cutlist
