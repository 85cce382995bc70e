#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cutlist {

/// The whole text as a number, whatever the locale.
std::optional<std::int64_t> parseInteger(std::string_view text);
std::optional<double> parseNumber(std::string_view text);

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
/// Keeps empty parts.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// `*` matches any run of characters, and `?` any one.
bool globMatches(std::string_view pattern, std::string_view text);
/// The candidate that `text` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view text, const std::vector<std::string>& candidates);

} // namespace cutlist
