#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cutlist {

/// A URL's parts. It has no place for a user name or password, so it is safe to show.
struct Url {
    std::string scheme; ///< In lower case.
    std::string host;   ///< An IPv6 address keeps its brackets.
    std::string port;   ///< The scheme's own when unstated.
    std::string path;   ///< With the query; "/" at least.

    /// "host:port"
    std::string authority() const { return host + ":" + port; }
    std::string toString() const { return scheme + "://" + authority() + path; }
};

/// Empty unless the text is an absolute URL.
std::optional<Url> parseUrl(const std::string& text);
/// Leaves only letters, digits and `-._~` as they are.
std::string percentEncode(std::string_view text);

} // namespace cutlist
