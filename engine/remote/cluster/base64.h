#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cutlist {

std::string encodeBase64(std::string_view bytes);
/// Passes over white space. Empty when the text is not base64.
std::optional<std::string> decodeBase64(std::string_view text);

} // namespace cutlist
